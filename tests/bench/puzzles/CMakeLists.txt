# Built only when asked for by name; docs/developers/puzzles.md shows how to run each.
engine_tool(puzzles_generate generate_main.cpp second_opinion.cpp ../engine/engine_process.cpp)
target_link_libraries(puzzles_generate PRIVATE qiguan_puzzle_solver)
engine_tool(puzzles_judge judge_main.cpp)
target_link_libraries(puzzles_judge PRIVATE qiguan_puzzles)
