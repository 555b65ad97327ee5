#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "common/tournament/history.hpp"
#include "common/tournament/standings.hpp"

// A team league is a round robin of teams: each "board" of round_robin_round(teams, index) is a match.
namespace qiguan::tournament {

using Team = std::size_t;  // by seed, as players are

// The seat on a match's board, counted from 0, of the team on `side`: the first-named moves first on boards
// 1, 3, 5…
constexpr std::size_t seat_in_match(std::size_t side, std::size_t board) {
  return (side + board) % 2;
}

struct Match {
  std::array<Team, 2> teams{};
  // By board, and as on any board by seat. A board that a team leaves empty is its loss.
  std::vector<Result> results;
};

struct MatchScore {
  std::array<int, 2> board_points{};  // by side, so far
  std::array<int, 2> match_points{};  // 2, 1 or 0 once finished; a team with no board points gets none
  bool finished = false;
};

MatchScore score_of(const Match& match);

struct TeamStanding {
  Team team = 0;
  std::size_t rank = 0;
  int match_points = 0;
  int board_points = 0;
};

// Every team by match points, then board points. `matches` are those of all rounds.
std::vector<TeamStanding> league_standings(std::size_t teams, std::span<const Match> matches);

struct TeamPlace {
  Team team = 0;
  std::size_t rank = 0;
  std::size_t sum = 0;          // of the ranks of `counted`
  std::vector<Player> counted;  // the best first
};

// The teams of an individual event by the sum of their `best` members' ranks, and then by their best
// member's. `team_of` is by player. A team with fewer members has no place.
std::vector<TeamPlace> team_places(std::span<const Standing> ranking,
                                   std::span<const std::optional<Team>> team_of, std::size_t best);

}  // namespace qiguan::tournament
