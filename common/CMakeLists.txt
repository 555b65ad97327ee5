add_subdirectory(game)
add_subdirectory(xiangqi)
add_subdirectory(gomoku)
qiguan_library(qiguan_catalog SOURCES catalog.cpp USES qiguan_game HIDES qiguan_xiangqi qiguan_gomoku)
