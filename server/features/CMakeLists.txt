# Each may use those before it.
foreach(feature accounts ratings play lobby chat moderation clubs watch replays library studies computer puzzles site
                privacy api)
  add_subdirectory(${feature})
endforeach()
