find_package(CLI11 REQUIRED)
find_package(tomlplusplus REQUIRED)

qiguan_library(qiguan_app
  SOURCES backup_scheduler.cpp check_command.cpp convert_command.cpp core.cpp modules.cpp node.cpp serve_command.cpp setting_sources.cpp
          settings.cpp site_commands.cpp stores.cpp supervisor.cpp
  USES qiguan_api qiguan_clubs qiguan_computer qiguan_fair_play qiguan_friends qiguan_lobby qiguan_maintenance
       qiguan_privacy qiguan_puzzle_service qiguan_ratings qiguan_site qiguan_studies qiguan_tournaments qiguan_watch
  HIDES qiguan_text tomlplusplus::tomlplusplus)

add_executable(qiguan command_line.cpp main.cpp)
target_link_libraries(qiguan PRIVATE qiguan_app qiguan_engine qiguan_xiangqi CLI11::CLI11 PkgConfig::sodium)
qiguan_configure_target(qiguan)
set_target_properties(qiguan PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# A tenth less CPU a move than with glibc's allocator. Sanitizers bring their own.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  find_package(mimalloc 2 REQUIRED)
  target_sources(qiguan PRIVATE allocator.cpp)
  target_link_libraries(qiguan PRIVATE mimalloc)
endif()
