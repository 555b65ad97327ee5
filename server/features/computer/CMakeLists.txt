qiguan_library(qiguan_computer
  SOURCES advisor.cpp battle_guard.cpp bot_seating.cpp child_process.cpp duels.cpp engine.cpp grades.cpp likeness.cpp
          opponents.cpp options.cpp
          review_table.cpp reviews.cpp routes.cpp search_pool.cpp shapes.cpp subject.cpp subjects.cpp tactics.cpp
          uci_engine.cpp
  USES qiguan_bots qiguan_record_library
  HIDES qiguan_gomoku qiguan_text)
