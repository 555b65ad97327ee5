qiguan_test(records_test
  SOURCES dhtmlxq_test.cpp gomoku_formats_test.cpp jieqi_test.cpp json_test.cpp limits_test.cpp pasted_games_test.cpp
          pasted_text_test.cpp pgn_test.cpp
          reference_test.cpp start_position_test.cpp two_readings_test.cpp warnings_test.cpp write_test.cpp xqf_test.cpp
  USES qiguan_records qiguan_catalog nlohmann_json::nlohmann_json)
target_sources(records_test PRIVATE ccbridge_test.cpp zip_test.cpp)
target_link_libraries(records_test PRIVATE ${ARCHIVE_LIBRARY})
