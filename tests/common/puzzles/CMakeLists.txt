qiguan_test(puzzles_test
  SOURCES judge_test.cpp solver_test.cpp stock_test.cpp
  USES qiguan_puzzles qiguan_catalog)
target_compile_definitions(puzzles_test PRIVATE QIGUAN_STOCK="${PROJECT_SOURCE_DIR}/server/features/puzzles/stock")
