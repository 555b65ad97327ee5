qiguan_library(qiguan_chat
  SOURCES chat.cpp message.cpp room_chat.cpp routes.cpp
  USES qiguan_play)
