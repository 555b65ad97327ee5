#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "server/features/fair_play/address_log.hpp"

// What an admin is shown of a user's rated play in one game. Nothing here draws a conclusion.

namespace qiguan::fair_play {

// Moves after the opening, from the latest rated battles of one or more players.
struct MoveSample {
  std::int64_t players = 0;
  std::int64_t battles = 0;
  std::vector<std::string> unreviewed;  // battle ids
  std::int64_t reviewed_moves = 0;      // in positions that were not decided yet
  std::int64_t engine_moves = 0;        // those of them that were the engine's first choice
  std::vector<Ms> times_ms;

  // Each needs a move to go by.
  std::optional<std::int64_t> agreement_percent() const;
  std::optional<Ms> median_ms() const;
  // The standard deviation of the times, as a share of their mean.
  std::optional<std::int64_t> variation_percent() const;
};

// An opponent whom the user has beaten in rated battles.
struct Beaten {
  User user;
  std::int64_t battles = 0;
  std::int64_t wins = 0;
  std::int64_t short_wins = 0;
  std::int64_t points = 0;  // that the wins earned
  bool provisional = true;
  bool shares_address = false;
};

struct Evidence {
  MoveSample own;
  MoveSample peers;  // established players of about that rating
  std::int64_t wins = 0;
  std::vector<Beaten> beaten;  // those who gave the most wins
  std::vector<Neighbour> neighbours;
};

// Throws Refusal if there is no such user.
Evidence evidence_on(store::Sql& sql, const std::string& user_id, const std::string& game);

}  // namespace qiguan::fair_play
