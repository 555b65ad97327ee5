qiguan_test(xiangqi_test
  SOURCES endings_test.cpp fen_spelling_test.cpp fen_test.cpp legality_test.cpp movegen_test.cpp notation_test.cpp
          repetition_test.cpp
  USES qiguan_xiangqi nlohmann_json::nlohmann_json)
