qiguan_library(qiguan_play
  SOURCES address_sanctions.cpp battle_routes.cpp blocks.cpp broadcaster.cpp module.cpp player_nodes.cpp
          position_routes.cpp room_ids.cpp room_lists.cpp room_routes.cpp room_shapes.cpp seat_tracker.cpp seating.cpp
          watch_ids.cpp
  USES qiguan_accounts
  HIDES qiguan_ratings)
