qiguan_library(qiguan_replays
  SOURCES battle_transfer.cpp download.cpp link_preview.cpp missed_battles.cpp module.cpp pages.cpp replays.cpp
          routes.cpp shapes.cpp upkeep.cpp
  USES qiguan_moderation qiguan_records
  HIDES qiguan_gomoku qiguan_ratings)
