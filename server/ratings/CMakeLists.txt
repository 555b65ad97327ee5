qiguan_library(qiguan_ratings SOURCES glicko.cpp settlement.cpp standings.cpp USES qiguan_store HIDES qiguan_catalog)
