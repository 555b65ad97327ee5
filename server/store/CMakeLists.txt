qiguan_embed_folder(migrations_source migrations ${PROJECT_SOURCE_DIR}/sql)
qiguan_embed_folder(scripts_source redis_scripts ${CMAKE_CURRENT_SOURCE_DIR}/lua)
qiguan_library(qiguan_store_files SOURCES ${migrations_source} ${scripts_source})
set_target_properties(qiguan_store_files PROPERTIES UNITY_BUILD OFF)

qiguan_library(qiguan_store
  SOURCES address.cpp counter_table.cpp database.cpp migrations.cpp mysql.cpp mysql_tls.cpp node_table.cpp
          paging.cpp redis_client.cpp redis_connection.cpp redis_info.cpp redis_link.cpp redis_replicas.cpp
          redis_sentinels.cpp redis_socket.cpp redis_store.cpp redis_subscriptions.cpp redis_tls.cpp sql.cpp
          sqlite.cpp sqlite_nodes.cpp sqlite_rooms.cpp sqlite_store.cpp
  USES qiguan_base qiguan_game
  HIDES qiguan_store_files qiguan_text PkgConfig::hiredis PkgConfig::mysqlclient PkgConfig::openssl PkgConfig::sqlite3)
