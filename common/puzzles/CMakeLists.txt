qiguan_library(qiguan_puzzle_solver
  SOURCES gomoku_board.cpp gomoku_themes.cpp puzzle.cpp solver.cpp themes.cpp xiangqi_board.cpp xiangqi_tactics.cpp
          xiangqi_themes.cpp
  USES qiguan_game
  HIDES qiguan_bots qiguan_catalog qiguan_gomoku qiguan_xiangqi)

qiguan_library(qiguan_puzzles
  SOURCES compose.cpp judge.cpp opinion.cpp
  USES qiguan_puzzle_solver
  HIDES qiguan_bots qiguan_gomoku)
