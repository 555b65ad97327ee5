#include "common/tournament/teams.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "common/tournament/ranking.hpp"

namespace qiguan::tournament {

MatchScore score_of(const Match& match) {
  MatchScore score;
  for (std::size_t board = 0; board < match.results.size(); ++board) {
    for (std::size_t side = 0; side < 2; ++side) {
      score.board_points[side] += points_of(match.results[board], seat_in_match(side, board));
    }
  }
  score.finished = std::ranges::count(match.results, Result::pending) == 0;
  if (!score.finished) return score;
  for (std::size_t side = 0; side < 2; ++side) {
    const int lead = score.board_points[side] - score.board_points[1 - side];
    if (score.board_points[side] > 0 && lead >= 0)
      score.match_points[side] = lead > 0 ? kWinPoints : kDrawPoints;
  }
  return score;
}

std::vector<TeamStanding> league_standings(std::size_t teams, std::span<const Match> matches) {
  std::vector<TeamStanding> rows(teams);
  for (Team team = 0; team < teams; ++team) rows[team].team = team;
  for (const Match& match : matches) {
    const MatchScore score = score_of(match);
    for (std::size_t side = 0; side < 2; ++side) {
      TeamStanding& row = rows.at(match.teams[side]);
      row.match_points += score.match_points[side];
      row.board_points += score.board_points[side];
    }
  }
  rank_by(rows, [](const TeamStanding& row) { return std::pair(row.match_points, row.board_points); });
  return rows;
}

std::vector<TeamPlace> team_places(std::span<const Standing> ranking,
                                   std::span<const std::optional<Team>> team_of, std::size_t best) {
  std::map<Team, TeamPlace> by_team;
  std::map<Team, std::size_t> best_rank;
  for (const Standing& row : ranking) {
    const std::optional<Team> team = row.player < team_of.size() ? team_of[row.player] : std::nullopt;
    if (!team) continue;
    TeamPlace& place = by_team.try_emplace(*team, TeamPlace{.team = *team}).first->second;
    best_rank.try_emplace(*team, row.rank);
    if (place.counted.size() == best) continue;
    place.sum += row.rank;
    place.counted.push_back(row.player);
  }

  std::vector<TeamPlace> rows;
  for (auto& [team, place] : by_team) {
    if (place.counted.size() == best) rows.push_back(std::move(place));
  }
  rank_by(rows, [&](const TeamPlace& row) {
    return std::pair(-static_cast<std::ptrdiff_t>(row.sum),
                     -static_cast<std::ptrdiff_t>(best_rank.at(row.team)));
  });
  return rows;
}

}  // namespace qiguan::tournament
