qiguan_library(qiguan_ratings
  SOURCES glicko.cpp guards.cpp module.cpp opening_names.cpp ranking_table.cpp results.cpp routes.cpp settlement.cpp
          shapes.cpp standings.cpp stats_table.cpp
  USES qiguan_rpc
  HIDES qiguan_accounts qiguan_gomoku)
