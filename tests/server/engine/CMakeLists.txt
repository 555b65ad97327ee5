qiguan_test(engine_test
  SOURCES protocols_test.cpp
  USES qiguan_bots qiguan_catalog qiguan_engine qiguan_gomoku qiguan_xiangqi)
