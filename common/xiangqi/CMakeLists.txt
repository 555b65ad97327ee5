qiguan_library(qiguan_xiangqi
  SOURCES board_spelling.cpp chase.cpp check.cpp fen.cpp fen_spelling.cpp glyph.cpp history.cpp kind.cpp legality.cpp
          lineup.cpp move_syntax.cpp movegen.cpp notation.cpp perft.cpp position.cpp read_move.cpp repetition.cpp
          ruling.cpp setup.cpp xiangqi_game.cpp
  USES qiguan_game)
