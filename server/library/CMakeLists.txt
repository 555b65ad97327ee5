qiguan_library(qiguan_record_library
  SOURCES board.cpp connection.cpp entry.cpp game_table_reads.cpp game_table_writes.cpp importer.cpp index.cpp
          library.cpp openings.cpp pages.cpp uploads.cpp
  USES qiguan_store qiguan_records qiguan_xiangqi qiguan_gomoku
  HIDES PkgConfig::sodium)
