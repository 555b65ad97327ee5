qiguan_library(qiguan_watch
  SOURCES admission.cpp room_moderation.cpp routes.cpp
  USES qiguan_moderation)
