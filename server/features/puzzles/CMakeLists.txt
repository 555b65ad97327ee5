qiguan_embed_folder(stock_source puzzle_stock ${CMAKE_CURRENT_SOURCE_DIR}/stock)
set_source_files_properties(${stock_source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

qiguan_library(qiguan_puzzle_service
  SOURCES access.cpp attempt_table.cpp file_routes.cpp homework_routes.cpp judges.cpp module.cpp progress.cpp
          retry_routes.cpp set_routes.cpp set_table.cpp shapes.cpp solving_routes.cpp stock.cpp stock_routes.cpp
          ${stock_source}
  USES qiguan_clubs qiguan_computer qiguan_puzzles qiguan_ratings
  HIDES qiguan_catalog qiguan_records qiguan_text)
