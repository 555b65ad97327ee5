qiguan_library(qiguan_computer
  SOURCES advisor.cpp child_process.cpp duels.cpp engine.cpp grades.cpp opponents.cpp options.cpp review_table.cpp
          reviews.cpp search_pool.cpp seating.cpp subject.cpp tactics.cpp uci_engine.cpp
  USES qiguan_bots qiguan_lobby qiguan_record_library qiguan_rooms
  HIDES qiguan_text)
