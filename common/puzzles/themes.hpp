#pragma once

#include <string>
#include <vector>

#include "common/puzzles/puzzle.hpp"

namespace qiguan::puzzles {

// What a puzzle's line shows.
struct Traits {
  std::vector<std::string> themes;  // classic patterns first
  int quiet_moves = 0;              // the attacker's, other than checks and fours
  int sacrifices = 0;
  int choices = 0;  // the checks, or fours and threes, among which the first move must be found
};

Traits xiangqi_traits(const Puzzle& puzzle);
Traits gomoku_traits(const Puzzle& puzzle);

// Fills in the themes, and a rating that is estimated from the line: no person's results go into it.
void describe(Puzzle& puzzle);

}  // namespace qiguan::puzzles
