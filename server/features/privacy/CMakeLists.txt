qiguan_library(qiguan_privacy
  SOURCES activity_log.cpp activity_table.cpp module.cpp routes.cpp
  USES qiguan_moderation)
