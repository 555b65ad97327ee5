qiguan_library(qiguan_jieqi SOURCES fen.cpp kind.cpp position.cpp USES qiguan_xiangqi)
