qiguan_library(qiguan_clubs
  SOURCES membership.cpp
  USES qiguan_play)
