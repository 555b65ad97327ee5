qiguan_library(qiguan_game SOURCES outcome.cpp)
