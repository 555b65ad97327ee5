add_executable(qiguan_load audience.cpp client.cpp commands.cpp link.cpp loop.cpp main.cpp schedule.cpp script.cpp
                           site.cpp table.cpp)
target_link_libraries(qiguan_load PRIVATE qiguan_catalog)
qiguan_configure_target(qiguan_load)
set_target_properties(qiguan_load PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
