qiguan_library(qiguan_gomoku
  SOURCES board.cpp fen.cpp kind.cpp lines.cpp move.cpp opening_game.cpp opening_state.cpp plain_game.cpp renju.cpp
          symmetry.cpp
  USES qiguan_game)
