qiguan_library(qiguan_archive
  SOURCES archiver.cpp batch.cpp battle_table_purge.cpp battle_table_reads.cpp battle_table_writes.cpp record_of.cpp
          recovery.cpp snapshot_codec.cpp snapshot_table.cpp
  USES qiguan_rooms qiguan_store
  HIDES PkgConfig::zlib)
