qiguan_library(qiguan_tournaments
  SOURCES action_table.cpp announcer.cpp board_feed.cpp board_rooms.cpp candidates.cpp change.cpp director.cpp
          downloads.cpp entries.cpp entry_list.cpp entry_routes.cpp hall_routes.cpp list_table.cpp module.cpp
          pairing.cpp ranking.cpp repository.cpp round_routes.cpp rounds.cpp services.cpp settings_fields.cpp
          setup_routes.cpp shapes.cpp sheets.cpp supervisor.cpp together.cpp tournament.cpp tournament_table.cpp
  USES qiguan_play qiguan_tournament
  HIDES qiguan_clubs qiguan_friends qiguan_ratings qiguan_replays qiguan_text)
