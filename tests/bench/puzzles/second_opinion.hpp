#pragma once

#include <string>

#include "common/puzzles/puzzle.hpp"
#include "tests/bench/engine/engine_process.hpp"

namespace qiguan::bench {

// What Fairy-Stockfish makes of xiangqi puzzles.
class SecondOpinion {
 public:
  explicit SecondOpinion(const std::string& command);

  // Whether it finds a mate of the same length, or for a win of material, the same first move with a clear
  // lead and no mate. Throws if it finds a shorter mate, as the solver would then be wrong.
  bool confirms(const puzzles::Puzzle& puzzle);

 private:
  UciProcess engine_;
};

}  // namespace qiguan::bench
