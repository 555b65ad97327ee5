qiguan_library(qiguan_maintenance
  SOURCES backup.cpp backup_file.cpp blocking_redis.cpp check_data_folder.cpp check_mysql.cpp check_redis.cpp
          data_folder.cpp files.cpp findings.cpp import_display.cpp library_import.cpp live_copy.cpp move.cpp
          move_target.cpp table_copy.cpp
  USES qiguan_store
  HIDES qiguan_record_library qiguan_rooms qiguan_text PkgConfig::sodium)
