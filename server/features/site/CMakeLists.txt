set(changelogs ${PROJECT_SOURCE_DIR}/CHANGELOG.md ${PROJECT_SOURCE_DIR}/CHANGELOG.zh-CN.md)
foreach(changelog IN LISTS changelogs)
  cmake_path(GET changelog FILENAME name)
  configure_file(${changelog} changelog/${name} COPYONLY)
endforeach()
qiguan_embed(changelog_source changelog ${CMAKE_CURRENT_BINARY_DIR}/changelog ${changelogs})
qiguan_library(qiguan_changelog SOURCES ${changelog_source})
set_target_properties(qiguan_changelog PROPERTIES UNITY_BUILD OFF)

qiguan_library(qiguan_site
  SOURCES activity_table.cpp admin_routes.cpp branding.cpp changelog.cpp module.cpp probes.cpp routes.cpp
  USES qiguan_moderation
  HIDES qiguan_changelog qiguan_text PkgConfig::sodium)
target_compile_definitions(qiguan_site PUBLIC QIGUAN_VERSION="${PROJECT_VERSION}")
