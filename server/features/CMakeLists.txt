# Each may use those before it.
foreach(feature accounts ratings play lobby friends chat moderation clubs watch replays tournaments library studies
                computer puzzles fair_play site privacy api)
  add_subdirectory(${feature})
endforeach()
