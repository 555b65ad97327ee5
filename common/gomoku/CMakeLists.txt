qiguan_library(qiguan_gomoku SOURCES board.cpp fen.cpp kind.cpp lines.cpp renju.cpp USES qiguan_game)
