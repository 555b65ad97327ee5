qiguan_library(qiguan_test_stores SOURCES support/scratch_stores.cpp USES qiguan_store)
target_compile_options(qiguan_test_stores PRIVATE -O0)

qiguan_test(base_test SOURCES base/worker_test.cpp USES qiguan_base)

qiguan_test(rooms_test
  SOURCES rooms/clocks_test.cpp rooms/fixture_test.cpp rooms/invariants_test.cpp rooms/play_test.cpp
          rooms/random_commands_test.cpp rooms/statuses_test.cpp rooms/terms_test.cpp
  USES qiguan_rooms)

# One program, as its cases share the scratch Redis and MySQL.
qiguan_test(stores_test
  SOURCES features/accounts/directory_test.cpp archive/recovery_test.cpp archive/upkeep_test.cpp
          cluster/listeners_test.cpp
          cluster/membership_test.cpp cluster/wire_test.cpp
          features/ratings/farming_test.cpp features/ratings/ratings_test.cpp rooms/rooms_test.cpp
          store/address_test.cpp store/database_test.cpp store/live_store_test.cpp store/members_test.cpp
  USES qiguan_accounts qiguan_archive qiguan_cluster qiguan_ratings qiguan_replays qiguan_test_stores)
target_compile_definitions(stores_test PRIVATE QIGUAN_SERVER_SOURCES="${PROJECT_SOURCE_DIR}/server")

qiguan_test(app_test
  SOURCES app/settings_test.cpp cluster/packing_test.cpp delivery/fanout_queue_test.cpp
          features/lobby/feed_test.cpp features/lobby/matchmaker_test.cpp
          net/client_address_test.cpp net/origin_test.cpp rpc/json_writer_test.cpp rpc/page_coalescer_test.cpp
          rpc/request_json_test.cpp
  USES qiguan_app qiguan_text)
target_compile_definitions(app_test PRIVATE QIGUAN_EXAMPLE_SETTINGS="${PROJECT_SOURCE_DIR}/config/qiguan.example.toml")
add_subdirectory(words)
add_subdirectory(features/library)
add_subdirectory(features/computer)
add_subdirectory(integrations)
add_subdirectory(engine)
