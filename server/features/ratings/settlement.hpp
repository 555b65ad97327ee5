#pragma once

#include <vector>

#include "server/archive/battle_table.hpp"
#include "server/features/ratings/stats_table.hpp"

namespace qiguan::ratings {

// An `amount` of -1 takes the result back.
void count_result(Stats& stats, game::Result result, int seat, int amount);

// Counts the results, rates the battles that rate, and fills in their `ratings`. Call it in the transaction
// in which the database learns that they ended: then each settles exactly once.
void settle(store::Sql& sql, std::vector<archive::BattleHead>& ended);

}  // namespace qiguan::ratings
