#include "server/features/tournaments/ranking.hpp"

#include <algorithm>

#include "common/tournament/round_robin.hpp"

namespace qiguan::tournaments {
namespace {

tournament::Round by_seeds(const Round& round, const Seeds& seeds) {
  tournament::Round indexed;
  for (const Board& board : round.boards) {
    const auto& [first, second] = board.player_ids;
    if (!first.empty() && !second.empty()) {
      indexed.boards.push_back({{seeds.at(first), seeds.at(second)}, board.result, board.forfeit});
    } else if (first != second) {
      const std::size_t seat = first.empty() ? 1 : 0;
      indexed.byes.push_back({seeds.at(board.player_ids[seat]), points_of(board.result, seat)});
    }
  }
  for (const Bye& bye : round.byes) indexed.byes.push_back({seeds.at(bye.user_id), bye.points});
  return indexed;
}

}  // namespace

Seeds seeds_of(const Tournament& tournament) {
  Seeds seeds;
  for (const Entry& entry : tournament.entries) seeds.emplace(entry.user.id, seeds.size());
  return seeds;
}

tournament::History history_of(const Tournament& tournament) {
  const Seeds seeds = seeds_of(tournament);
  tournament::History history{.players = seeds.size()};
  for (const Round& round : tournament.rounds) history.rounds.push_back(by_seeds(round, seeds));
  return history;
}

std::vector<tournament::Tiebreak> tiebreaks_of(const Settings& settings) {
  if (!settings.tiebreaks)
    return settings.system == System::swiss ? tournament::swiss_tiebreaks()
                                            : tournament::round_robin_tiebreaks();
  std::vector<tournament::Tiebreak> tiebreaks;
  for (const std::string& name : *settings.tiebreaks) {
    if (const auto tiebreak = tournament::tiebreak_named(name)) tiebreaks.push_back(*tiebreak);
  }
  return tiebreaks;
}

std::vector<tournament::Match> matches_of(const Tournament& league, const Round& round, int number) {
  const tournament::Round table = tournament::round_robin_round(league.teams().size(), number - 1);
  std::vector<tournament::Match> matches;
  std::size_t next_board = 0;
  for (const tournament::Board& pair : table.boards) {
    tournament::Match& match = matches.emplace_back();
    match.teams = pair.players;
    for (int i = 0; i < league.settings.team_size; ++i)
      match.results.push_back(round.boards.at(next_board++).result);
  }
  return matches;
}

Ranking::Ranking(const Tournament& tournament)
    : seeds(seeds_of(tournament)), ranks(seeds.size()), teams(tournament.teams()) {
  const tournament::History history = history_of(tournament);
  cards = crosstable(history);
  standings = tournament::standings(history, tiebreaks_of(tournament.settings));
  for (const tournament::Standing& standing : standings) ranks[standing.player] = standing.rank;

  if (tournament.is_league()) {
    std::vector<tournament::Match> matches;
    for (int number = 1; number <= std::ssize(tournament.rounds); ++number)
      std::ranges::move(matches_of(tournament, tournament.round_at(number), number),
                        std::back_inserter(matches));
    league = league_standings(teams.size(), matches);
  } else if (!teams.empty()) {
    std::vector<std::optional<tournament::Team>> team_of(seeds.size());
    for (std::size_t player = 0; player < team_of.size(); ++player) {
      const auto team = std::ranges::find(teams, tournament.entries[player].team);
      if (team != teams.end()) team_of[player] = team - teams.begin();
    }
    team_places = tournament::team_places(standings, team_of, tournament.settings.team_size);
  }
}

std::size_t place_of(const Tournament& tournament, const Ranking& ranking, tournament::Player player) {
  for (const tournament::TeamStanding& standing : ranking.league) {
    if (ranking.teams[standing.team] == tournament.entries[player].team) return standing.rank;
  }
  return ranking.ranks[player];
}

}  // namespace qiguan::tournaments
