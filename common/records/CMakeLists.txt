find_package(nlohmann_json 3 REQUIRED)

qiguan_library(qiguan_records
  SOURCES board.cpp dhtmlxq_game.cpp dhtmlxq_reader.cpp dhtmlxq_writer.cpp draft.cpp entities.cpp gomoku_draft.cpp
          json_game.cpp json_reader.cpp json_writer.cpp lines.cpp move_shape.cpp movetext_lexer.cpp
          movetext_tree.cpp pgn_game.cpp pgn_headers.cpp pgn_reader.cpp pgn_writer.cpp piece_table.cpp
          position_cache.cpp prose.cpp psq_reader.cpp read.cpp record.cpp sgf_game.cpp sgf_reader.cpp
          sgf_values.cpp sgf_writer.cpp tags.cpp text_stream.cpp write.cpp xiangqi_draft.cpp xqf_reader.cpp
  USES qiguan_gomoku qiguan_text qiguan_xiangqi
  HIDES nlohmann_json::nlohmann_json)
