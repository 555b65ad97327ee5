add_executable(records_bench EXCLUDE_FROM_ALL records_bench.cpp)
target_link_libraries(records_bench PRIVATE qiguan_records qiguan_xiangqi)
qiguan_configure_target(records_bench)
add_subdirectory(engine)
add_subdirectory(load)

if(QIGUAN_BUILD_SERVER)
  add_subdirectory(growth)
endif()
