qiguan_library(qiguan_lobby
  SOURCES address_sanctions.cpp blocks.cpp crowd.cpp gallery.cpp invites.cpp lobby.cpp matches.cpp matchmaker.cpp
          online.cpp presence.cpp quick_join.cpp room_ids.cpp room_lists.cpp seekers.cpp speech.cpp upkeep.cpp
          watch_ids.cpp
  USES qiguan_accounts qiguan_cluster qiguan_rooms qiguan_store qiguan_net)
