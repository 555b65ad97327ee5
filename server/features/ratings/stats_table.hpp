#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "server/archive/battle_table.hpp"

namespace qiguan::ratings {

// Glicko-2's three figures, at their values for a new player.
struct Strength {
  double rating = 1500;
  double deviation = 350;
  double volatility = 0.06;
};

// A rating is provisional until its deviation has once been this low.
inline constexpr double kEstablishedDeviation = 110;

// A user's record in one game.
struct Stats {
  Strength strength;
  Ms rated_at = 0;  // the end of their last rated battle; without one they are not ranked
  std::int64_t wins = 0;
  std::int64_t losses = 0;
  std::int64_t draws = 0;
  std::int64_t side_balance = 0;  // battles in seat 0 less those in seat 1
  bool established = false;
  std::int64_t days = 0;              // with a rated battle
  std::int64_t provisional_wins = 0;  // wins over provisional players, less other rated battles since

  std::int64_t points() const { return std::llround(strength.rating); }
  bool is_rated() const { return rated_at != 0; }
};

using StatsKey = std::pair<std::string, std::string>;  // user id and game
using StatsMap = std::map<StatsKey, Stats>;

// With an entry for each game that these users have played.
StatsMap find_stats(store::Sql& sql, const std::vector<std::string>& user_ids);
// The same, held until the end of the transaction.
StatsMap lock_stats(store::Sql& sql, const std::vector<std::string>& user_ids);

// `before` is what lock_stats() gave. These need a transaction.
void save_stats(store::Sql& sql, const StatsMap& before, const StatsMap& after);
void save_rating_changes(store::Sql& sql, const std::string& battle_id,
                         const std::array<archive::RatingChange, 2>& changes);
void erase_stats(store::Sql& sql, const std::string& user_id);

// The rated battles between this one's players, in any game, that ended after that time.
std::int64_t rated_meetings_since(store::Sql& sql, const archive::BattleHead& battle, Ms since);

// By game and value.
using CountChanges = std::map<std::pair<std::string, std::int64_t>, std::int64_t>;
// For a table of how many `users` have each value of `column` in each `game`.
void add_to_counts(store::Sql& sql, const std::string& table, const std::string& column,
                   const CountChanges& changes);

}  // namespace qiguan::ratings
