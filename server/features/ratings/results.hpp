#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "server/archive/battle_table.hpp"

// What a user's latest battles add up to. It is read from the archive, so it covers battles of any version.

namespace qiguan::ratings {

inline constexpr std::size_t kRecentBattles = 500;

// A battle against a person that has a result, as one of its players had it.
struct Encounter {
  archive::BattleHead battle;
  int seat = 0;

  const User& opponent() const { return battle.players[1 - seat]; }
  double score() const;
};

// Those in a page of the user's history, private ones too. Newest first.
Page<Encounter> encounters_of(store::Sql& sql, const std::string& user_id, const PageRequest& page);
// Those of one game among the user's latest `battles`. A cursor says that there are earlier battles.
Page<Encounter> recent_encounters(store::Sql& sql, const std::string& user_id, const std::string& game,
                                  std::size_t battles = kRecentBattles);

struct Tally {
  std::int64_t wins = 0;
  std::int64_t draws = 0;
  std::int64_t losses = 0;

  void add(double score) { ++(score == 1 ? wins : score == 0 ? losses : draws); }
  std::int64_t battles() const { return wins + draws + losses; }
};

struct Results {
  struct Point {
    Ms at = 0;
    std::int64_t rating = 0;
  };
  struct Opening {
    std::string name;
    int side = 0;
    Tally tally;
  };

  std::vector<Point> graph;  // oldest first
  std::array<Tally, 2> sides;
  std::vector<Opening> openings;  // the most played first
  Tally against_viewer;
};

// Private battles count, but show their openings to the user alone.
Results results_of(store::Sql& sql, const std::string& user_id, const std::string& game,
                   const std::string& viewer_id);

}  // namespace qiguan::ratings
