#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "common/bots/search/score.hpp"

namespace qiguan::bots {

// The best line found so far from each ply of the path being searched.
class BestLines {
 public:
  void clear(int ply) { lengths_[ply] = 0; }

  // The line from `ply` becomes `move`, then the line from the next ply.
  void extend(int ply, MoveCode move) {
    lines_[ply][0] = move;
    std::ranges::copy(from(ply + 1), lines_[ply].begin() + 1);
    lengths_[ply] = lengths_[ply + 1] + 1;
  }

  std::span<const MoveCode> from(int ply) const { return std::span(lines_[ply]).first(lengths_[ply]); }

 private:
  std::array<std::array<MoveCode, kMaxPly + 1>, kMaxPly + 1> lines_{};
  std::array<int, kMaxPly + 1> lengths_{};
};

}  // namespace qiguan::bots
