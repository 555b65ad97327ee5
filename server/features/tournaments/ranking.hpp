#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "common/tournament/crosstable.hpp"
#include "common/tournament/standings.hpp"
#include "common/tournament/teams.hpp"
#include "server/features/tournaments/tournament.hpp"

// A tournament in the terms of common/tournament/, where a player is an index into its entries.

namespace qiguan::tournaments {

using Seeds = std::unordered_map<std::string, tournament::Player>;  // by user id

Seeds seeds_of(const Tournament& tournament);
tournament::History history_of(const Tournament& tournament);
std::vector<tournament::Tiebreak> tiebreaks_of(const Settings& settings);
// Those of a league's round, which has `team_size` boards for each in turn.
std::vector<tournament::Match> matches_of(const Tournament& league, const Round& round, int number);

// All that follows from the results.
struct Ranking {
  explicit Ranking(const Tournament& tournament);

  Seeds seeds;
  std::vector<tournament::Card> cards;          // by seed
  std::vector<tournament::Standing> standings;  // the best first
  std::vector<std::size_t> ranks;               // by seed
  std::vector<std::string> teams;
  std::vector<tournament::TeamStanding> league;    // in a league
  std::vector<tournament::TeamPlace> team_places;  // in any other tournament
};

// A tournament as one version of it stands.
struct State {
  explicit State(Tournament loaded) : tournament(std::move(loaded)), ranking(tournament) {}

  const User& user_of(const std::string& user_id) const {
    return tournament.entries[ranking.seeds.at(user_id)].user;
  }

  Tournament tournament;
  Ranking ranking;
};

// Their own rank, or in a league their team's.
std::size_t place_of(const Tournament& tournament, const Ranking& ranking, tournament::Player player);

}  // namespace qiguan::tournaments
