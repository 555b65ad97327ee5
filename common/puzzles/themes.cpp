#include "common/puzzles/themes.hpp"

#include <algorithm>
#include <utility>

namespace qiguan::puzzles {

void describe(Puzzle& puzzle) {
  constexpr int kEasiest = 600;
  constexpr int kHardest = 2800;
  Traits traits = puzzle.game == "gomoku" ? gomoku_traits(puzzle) : xiangqi_traits(puzzle);
  const int rating = kEasiest + 210 * (puzzle.length() - 1) + 110 * std::min(traits.quiet_moves, 3) +
                     130 * traits.sacrifices + 20 * std::min(traits.choices, 12);
  puzzle.rating = std::min(rating, kHardest);
  puzzle.themes = std::move(traits.themes);
}

}  // namespace qiguan::puzzles
