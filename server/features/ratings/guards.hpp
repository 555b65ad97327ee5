#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "server/features/ratings/stats_table.hpp"

// The guards against rating farming. None of them looks at addresses, so a class is treated like any crowd.

namespace qiguan::ratings {

// A battle that ends before this ply is short.
inline constexpr std::size_t kFullBattlePlies = 10;
// An established player with rated battles on fewer days is still a newcomer.
inline constexpr std::int64_t kNewcomerDays = 5;
// No short battle, and no battle against a newcomer, lifts a rating past these.
inline constexpr double kShortBattleCeiling = 1540;
inline constexpr double kNewcomerCeiling = 1840;

inline bool is_too_fast_to_rate(const TimeControl& clock) {
  return clock.total_ms < kMinuteMs;
}

// How much of a battle counts for one player.
struct Credit {
  double weight = 1;  // the share of Glicko's change
  double ceiling = HUGE_VAL;
  bool is_evidence = true;  // whether it makes the rating more certain
};

// By seat. `repeats` counts the rated battles that these two have played in the day before.
std::array<Credit, 2> credits_for(const archive::BattleHead& battle, const std::array<Stats, 2>& players,
                                  std::int64_t repeats);

// The part of the way from `before` to Glicko's `after` that the credit allows.
Strength credited(const Strength& before, const Strength& after, const Credit& credit);

// Updates what the guards keep of a player, whose `rated_at` is still that of their battle before.
void note_battle(Stats& own, bool beat_provisional, Ms ended_at);

}  // namespace qiguan::ratings
