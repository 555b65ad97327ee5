#pragma once

#include <cstdint>
#include <functional>

#include "common/bots/bots.hpp"

namespace qiguan::gomoku {

// Searches a situation that has no opening rule.
using PlainSearch = std::function<bots::Analysis(const bots::Situation&)>;

// Plays a situation under an opening rule. Ordinary moves are left to `search`. Within the opening the line
// is one move, and the score is that of the stones as they stand, for the colour of the next.
bots::Analysis play_under_opening(const bots::Situation& situation, std::uint64_t seed,
                                  const bots::Budget& budget, const PlainSearch& search);

}  // namespace qiguan::gomoku
