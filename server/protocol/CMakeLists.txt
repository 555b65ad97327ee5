set(changelogs ${PROJECT_SOURCE_DIR}/CHANGELOG.md ${PROJECT_SOURCE_DIR}/CHANGELOG.zh-CN.md)
foreach(changelog IN LISTS changelogs)
  cmake_path(GET changelog FILENAME name)
  configure_file(${changelog} changelog/${name} COPYONLY)
endforeach()
qiguan_embed(changelog_source changelog ${CMAKE_CURRENT_BINARY_DIR}/changelog ${changelogs})
qiguan_library(qiguan_changelog SOURCES ${changelog_source})
set_target_properties(qiguan_changelog PROPERTIES UNITY_BUILD OFF)

qiguan_library(qiguan_protocol
  SOURCES account_requests.cpp admin_requests.cpp auth_requests.cpp battle_requests.cpp broadcaster.cpp
          changelog.cpp chat_requests.cpp client_files.cpp computer_requests.cpp computer_shapes.cpp courier.cpp
          fields.cpp game_fields.cpp json_writer.cpp library_requests.cpp library_shapes.cpp link_preview.cpp
          lobby_requests.cpp login_cookie.cpp
          position_requests.cpp replay_requests.cpp requests.cpp room_requests.cpp routes.cpp
          session.cpp shapes.cpp shared_pages.cpp site_requests.cpp user_requests.cpp watch_link_requests.cpp watch_requests.cpp website.cpp
  USES qiguan_accounts qiguan_archive qiguan_chat qiguan_record_library qiguan_lobby qiguan_moderation qiguan_net
       qiguan_computer qiguan_ratings qiguan_rooms nlohmann_json::nlohmann_json
  HIDES qiguan_changelog qiguan_text qiguan_web_client)
target_compile_definitions(qiguan_protocol PUBLIC QIGUAN_VERSION="${PROJECT_VERSION}")
