qiguan_library(qiguan_lobby
  SOURCES gallery.cpp invites.cpp lobby.cpp matches.cpp matchmaker.cpp presence.cpp room_ids.cpp
  USES qiguan_rooms qiguan_store qiguan_net)
