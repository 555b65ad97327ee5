# Unoptimised and under a sanitizer, the engines would be too slow for the tests.
add_compile_options($<$<CONFIG:Sanitize>:-O2>)

add_subdirectory(game)
add_subdirectory(xiangqi)
add_subdirectory(jieqi)
add_subdirectory(gomoku)
add_subdirectory(text)
add_subdirectory(records)
qiguan_library(qiguan_catalog SOURCES catalog.cpp USES qiguan_game HIDES qiguan_xiangqi qiguan_jieqi qiguan_gomoku)
add_subdirectory(bots)
add_subdirectory(puzzles)
add_subdirectory(tournament)
