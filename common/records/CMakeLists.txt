find_package(nlohmann_json 3 REQUIRED)

qiguan_library(qiguan_records
  SOURCES board.cpp draft.cpp entities.cpp gomoku_draft.cpp lines.cpp piece_table.cpp position_cache.cpp read.cpp
          record.cpp tags.cpp text_stream.cpp write.cpp xiangqi_draft.cpp
          dhtmlxq/game.cpp dhtmlxq/reader.cpp dhtmlxq/writer.cpp
          json/game.cpp json/reader.cpp json/writer.cpp
          pgn/game.cpp pgn/headers.cpp pgn/move_shape.cpp pgn/movetext_lexer.cpp pgn/movetext_tree.cpp
          pgn/prose.cpp pgn/reader.cpp pgn/writer.cpp
          psq/reader.cpp
          sgf/game.cpp sgf/reader.cpp sgf/values.cpp sgf/writer.cpp
          xqf/reader.cpp
  USES qiguan_gomoku qiguan_text qiguan_xiangqi
  HIDES nlohmann_json::nlohmann_json)
