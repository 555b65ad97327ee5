qiguan_library(qiguan_engine
  SOURCES command.cpp console.cpp gomocup.cpp team.cpp uci.cpp uci_parse.cpp
  HIDES qiguan_bots qiguan_gomoku qiguan_xiangqi Threads::Threads)
