qiguan_library(qiguan_fair_play
  SOURCES address_log.cpp evidence.cpp refunds.cpp routes.cpp
  USES qiguan_moderation qiguan_ratings
  HIDES qiguan_computer)
