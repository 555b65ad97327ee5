qiguan_library(qiguan_archive
  SOURCES archiver.cpp batch.cpp download.cpp missed_battles.cpp record_of.cpp recovery.cpp replays.cpp
  USES qiguan_rooms qiguan_store qiguan_records
  HIDES qiguan_ratings)
