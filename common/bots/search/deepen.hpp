#pragma once

#include <cstdint>
#include <limits>

#include "common/bots/bots.hpp"
#include "common/bots/search/tree.hpp"

namespace qiguan::bots {

// How well to play. The default is as well as the budget allows.
struct Style {
  int depth = kMaxDepth;  // 0 only glances at each move
  std::uint64_t nodes = std::numeric_limits<std::uint64_t>::max();
  // Each move at the root is liked or disliked by up to this much, so a mistake is a move that looks nearly
  // as good as the best, never just any move.
  int whim = 0;
  int opening_whim = 0;
};

// Searches the root's moves ever deeper.
Analysis deepen(Tree& tree, const Style& style, std::uint64_t seed, const Budget& budget);

}  // namespace qiguan::bots
