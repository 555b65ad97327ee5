find_package(nlohmann_json 3 REQUIRED)
find_library(ARCHIVE_LIBRARY archive REQUIRED)
find_library(PUGIXML_LIBRARY pugixml REQUIRED)

qiguan_library(qiguan_records
  SOURCES board.cpp draft.cpp drawings.cpp entities.cpp gomoku_draft.cpp jieqi_draft.cpp lines.cpp piece_table.cpp
          position_cache.cpp read.cpp
          read_ahead.cpp record.cpp record_file.cpp tags.cpp text_stream.cpp unsupported_formats.cpp unused_text.cpp
          write.cpp xiangqi_draft.cpp xiangqi_readings.cpp
          ccbridge/cbf_reader.cpp ccbridge/cbr_reader.cpp ccbridge/fields.cpp
          dhtmlxq/game.cpp dhtmlxq/reader.cpp dhtmlxq/script.cpp dhtmlxq/writer.cpp
          json/game.cpp json/reader.cpp json/writer.cpp
          pgn/game.cpp pgn/game_ends.cpp pgn/game_start.cpp pgn/gomoku_text.cpp pgn/headers.cpp pgn/move_shape.cpp
          pgn/movetext_lexer.cpp pgn/movetext_tree.cpp pgn/position_line.cpp pgn/prose.cpp pgn/reader.cpp
          pgn/jieqi_text.cpp pgn/round_order.cpp pgn/text_ahead.cpp pgn/writer.cpp
          psq/reader.cpp
          sgf/game.cpp sgf/reader.cpp sgf/values.cpp sgf/writer.cpp
          xqf/reader.cpp
          zip/entries.cpp zip/entry_kind.cpp zip/zip_stream.cpp
  USES qiguan_gomoku qiguan_text qiguan_xiangqi
  HIDES qiguan_jieqi nlohmann_json::nlohmann_json ${ARCHIVE_LIBRARY} ${PUGIXML_LIBRARY})
