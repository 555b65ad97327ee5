qiguan_test(library_test
  SOURCES entry_test.cpp index_test.cpp library_test.cpp pages_test.cpp uploads_test.cpp
  USES qiguan_record_library qiguan_test_stores)
# Like stores_test, it wipes the one scratch MySQL database.
set_tests_properties(library_test PROPERTIES RUN_SERIAL TRUE)

add_executable(library_bench EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/tests/bench/library_bench.cpp)
target_link_libraries(library_bench PRIVATE qiguan_record_library qiguan_test_stores)
qiguan_configure_target(library_bench)
