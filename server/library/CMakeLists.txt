qiguan_library(qiguan_record_library
  SOURCES change_log.cpp connection.cpp entry.cpp game_table_reads.cpp game_table_writes.cpp importer.cpp
          index.cpp ledger.cpp library.cpp masking.cpp openings.cpp pages.cpp record_cache.cpp saved_battles.cpp
          uploads.cpp
  USES qiguan_store qiguan_records qiguan_words
  HIDES PkgConfig::sodium)
