qiguan_library(qiguan_ratings
  SOURCES glicko.cpp module.cpp routes.cpp settlement.cpp shapes.cpp standings.cpp stats_table.cpp
  USES qiguan_rpc
  HIDES qiguan_accounts)
