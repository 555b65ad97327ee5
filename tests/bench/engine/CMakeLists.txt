# Built only when asked for by name; docs/developers/engine.md shows how to run each.
function(engine_tool name)
  add_executable(${name} EXCLUDE_FROM_ALL ${ARGN})
  target_link_libraries(${name} PRIVATE qiguan_bots qiguan_catalog qiguan_gomoku qiguan_jieqi qiguan_xiangqi)
  qiguan_configure_target(${name})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()

engine_tool(engine_train_xiangqi xiangqi_self_play.cpp xiangqi_train_main.cpp xiangqi_tuner.cpp)
engine_tool(engine_train_gomoku gomoku_train_main.cpp)
engine_tool(engine_ladder ladder_main.cpp)
engine_tool(engine_one_ply one_ply_main.cpp)
engine_tool(engine_greedy greedy_main.cpp)
engine_tool(engine_match contestant.cpp engine_process.cpp match_main.cpp match_openings.cpp)
engine_tool(engine_perft perft_main.cpp engine_process.cpp)

qiguan_test(pair_tally_test SOURCES pair_tally_test.cpp)

if(QIGUAN_BUILD_SERVER)
  engine_tool(engine_alone engine_main.cpp)
  target_link_libraries(engine_alone PRIVATE qiguan_engine)
endif()
