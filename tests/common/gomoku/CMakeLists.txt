qiguan_test(gomoku_test
  SOURCES fen_test.cpp game_test.cpp opening_test.cpp renju_test.cpp
  USES qiguan_gomoku nlohmann_json::nlohmann_json)
