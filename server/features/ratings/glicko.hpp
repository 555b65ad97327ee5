#pragma once

#include <span>

#include "server/features/ratings/stats_table.hpp"

namespace qiguan::ratings {

struct Bout {
  Strength opponent;
  double score = 0;  // 1 for a win, 0.5 for a draw
};

// Mark Glickman's Glicko-2, with tau 0.5, for one rating period of at least one bout.
Strength rate(const Strength& player, std::span<const Bout> bouts);

// Less certain after periods without a bout, but never less than of a new player.
Strength after_idling(Strength player, double periods);

}  // namespace qiguan::ratings
