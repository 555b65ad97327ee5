#include "common/tournament/teams.hpp"

#include <catch2/catch.hpp>
#include <tuple>

namespace qiguan::tournament {

TEST_CASE("A match is scored board by board, with alternating colours") {
  using Points = std::array<int, 2>;
  const MatchScore won = score_of({{0, 1}, {Result::first_wins, Result::second_wins, Result::draw}});
  CHECK(won.board_points == Points{5, 1});
  CHECK(won.match_points == Points{2, 0});
  CHECK(score_of({{0, 1}, {Result::first_wins, Result::first_wins}}).match_points == Points{1, 1});
  CHECK(score_of({{0, 1}, {Result::both_lose, Result::both_lose}}).match_points == Points{0, 0});

  const MatchScore running = score_of({{0, 1}, {Result::first_wins, Result::pending}});
  CHECK_FALSE(running.finished);
  CHECK(running.board_points == Points{2, 0});
  CHECK(running.match_points == Points{0, 0});
}

TEST_CASE("A league ranks by match points, then by board points") {
  const std::vector<Match> matches{{{0, 3}, {Result::first_wins, Result::draw}},
                                   {{1, 2}, {Result::first_wins, Result::second_wins}},
                                   {{2, 3}, {Result::second_wins, Result::pending}}};
  using Rows = std::vector<std::tuple<std::size_t, Team, int, int>>;
  Rows rows;
  for (const TeamStanding& row : league_standings(5, matches))
    rows.emplace_back(row.rank, row.team, row.match_points, row.board_points);
  CHECK(rows == Rows{{1, 1, 2, 4}, {2, 0, 2, 3}, {3, 3, 0, 3}, {4, 2, 0, 0}, {4, 4, 0, 0}});
}

TEST_CASE("Teams of an individual event rank by the sum of their best members' places") {
  const std::vector<std::optional<Team>> team_of{7, 2, 2, 7, std::nullopt, 2, 5, 3, 3};
  std::vector<Standing> ranking(team_of.size());
  for (Player player = 0; player < ranking.size(); ++player)
    ranking[player] = {.player = player, .rank = player + 1};
  using Rows = std::vector<std::tuple<std::size_t, Team, std::size_t, std::vector<Player>>>;
  Rows rows;
  for (const TeamPlace& row : team_places(ranking, team_of, 2))
    rows.emplace_back(row.rank, row.team, row.sum, row.counted);
  CHECK(rows == Rows{{1, 7, 5, {0, 3}}, {2, 2, 5, {1, 2}}, {3, 3, 17, {7, 8}}});
}

}  // namespace qiguan::tournament
