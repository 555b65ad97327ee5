qiguan_library(qiguan_xiangqi
  SOURCES chase.cpp check.cpp fen.cpp glyph.cpp history.cpp kind.cpp legality.cpp lineup.cpp move_syntax.cpp
          movegen.cpp notation.cpp perft.cpp position.cpp read_move.cpp repetition.cpp ruling.cpp setup.cpp
  USES qiguan_game)
