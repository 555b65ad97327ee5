#pragma once

#include "common/bots/gomoku/expert/grid.hpp"
#include "common/bots/search/best_lines.hpp"
#include "common/bots/search/meter.hpp"

namespace qiguan::gomoku::expert {

// Finds wins that leave the defender no choice. One that it finds is certain; one that it misses may still be
// there. It gives the ply at which the mover has five, or 0, and leaves the way there in `lines`.
class Fours {
 public:
  Fours(Grid& grid, bots::BestLines& lines, bots::Meter& meter) : grid_(grid), lines_(lines), meter_(meter) {}

  // These need a position in which neither side can make five.
  int win_at_sight(int ply);
  int win_by_fours(int ply) { return attack(ply, grid_.empty()); }

 private:
  int attack(int ply, const Spots& within);
  int attack_with(Spot four, int ply);
  int after_block(int ply, Spot four);

  Grid& grid_;
  bots::BestLines& lines_;
  bots::Meter& meter_;
  int fours_left_ = 40;  // bounds the cost of one position
};

// The first move of such a win. kNoSpot if none is found, or if either side can make five.
Spot start_of_win_by_fours(Grid& grid);

}  // namespace qiguan::gomoku::expert
