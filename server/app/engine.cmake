# `qiguan engine`. A library of its own, so that it can be tested and measured without the server.
if(NOT TARGET qiguan_engine)
  find_package(Threads REQUIRED)
  set(sources engine_command.cpp engine_console.cpp engine_gomocup.cpp engine_uci.cpp engine_uci_parse.cpp)
  list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
  qiguan_library(qiguan_engine SOURCES ${sources} HIDES qiguan_bots qiguan_gomoku qiguan_xiangqi Threads::Threads)
endif()
