qiguan_test(computer_test
  SOURCES engine_test.cpp grades_test.cpp opponents_test.cpp reviews_test.cpp search_pool_test.cpp table_test.cpp
  USES qiguan_archive qiguan_computer qiguan_test_stores)
target_compile_definitions(computer_test PRIVATE
                           QIGUAN_FAULTY_ENGINE="${PROJECT_SOURCE_DIR}/tests/e2e/support/faulty-engine.sh")
# Like stores_test, it wipes the one scratch MySQL database.
set_tests_properties(computer_test PROPERTIES RUN_SERIAL TRUE)
