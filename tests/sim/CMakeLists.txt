add_executable(simulate arbiter.cpp machine.cpp main.cpp player.cpp referee.cpp referee_end.cpp
                        referee_tournaments.cpp scenario.cpp stores.cpp world.cpp)
target_link_libraries(simulate PRIVATE qiguan_app PkgConfig::sodium)
qiguan_configure_target(simulate)
target_compile_options(simulate PRIVATE -O1)

add_test(NAME simulation COMMAND simulate --seeds 300)
add_test(NAME simulation_repeats_itself COMMAND simulate --seeds 6 --twice)
foreach(bug no-fencing early-ack)
  add_test(NAME simulation_finds_${bug} COMMAND simulate --seeds 300 --plant ${bug})
  set_tests_properties(simulation_finds_${bug} PROPERTIES PASS_REGULAR_EXPRESSION "seed [0-9]+ failed")
endforeach()
