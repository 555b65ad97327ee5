qiguan_library(qiguan_record_library
  SOURCES battle_feed.cpp change_log.cpp connection.cpp contributions.cpp entry.cpp game_table_reads.cpp
          game_table_writes.cpp
          import_routes.cpp importer.cpp index.cpp ledger.cpp library.cpp masking.cpp openings.cpp pages.cpp
          record_cache.cpp record_routes.cpp saved_battles.cpp search_routes.cpp shapes.cpp uploads.cpp
  USES qiguan_replays
  HIDES PkgConfig::sodium)
