qiguan_test(words_test SOURCES filter_test.cpp word_list_test.cpp USES qiguan_words)

add_executable(words_bench EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/tests/bench/words_bench.cpp)
target_link_libraries(words_bench PRIVATE qiguan_words qiguan_text)
qiguan_configure_target(words_bench)
