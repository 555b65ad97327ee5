#pragma once

#include <array>
#include <vector>

#include "server/archive/battle_table.hpp"
#include "server/features/ratings/guards.hpp"
#include "server/features/ratings/stats_table.hpp"

namespace qiguan::ratings {

// Whether it is among its players' wins, losses or draws.
bool counts(const archive::BattleHead& battle);
// 1 for a win, 0.5 for a draw.
double score_of(int seat, game::Result result);
// An `amount` of -1 takes the result back.
void count_result(Stats& stats, game::Result result, int seat, int amount);

// The players after a rated battle, by seat.
std::array<Stats, 2> rated(const archive::BattleHead& battle, const std::array<Stats, 2>& players,
                           const std::array<Credit, 2>& credits);

// Counts the results, rates the battles that rate, and fills in their `ratings`. Call it in the transaction
// in which the database learns that they ended: then each settles exactly once. `guarded` is against farming.
void settle(store::Sql& sql, std::vector<archive::BattleHead>& ended, bool guarded);

}  // namespace qiguan::ratings
