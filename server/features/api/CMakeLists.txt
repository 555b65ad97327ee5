qiguan_embed_folder(schemas_source api_schemas ${PROJECT_SOURCE_DIR}/api)
qiguan_library(qiguan_api_schemas SOURCES ${schemas_source})
set_target_properties(qiguan_api_schemas PROPERTIES UNITY_BUILD OFF)

qiguan_library(qiguan_api
  SOURCES bot_routes.cpp http_api.cpp module.cpp openapi.cpp policy.cpp token_routes.cpp token_table.cpp
  USES qiguan_accounts
  HIDES qiguan_api_schemas qiguan_ratings qiguan_text)
target_compile_definitions(qiguan_api PRIVATE QIGUAN_VERSION="${PROJECT_VERSION}")
