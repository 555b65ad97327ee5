#include "server/features/tournaments/pairing.hpp"

#include <algorithm>
#include <utility>

#include "common/tournament/round_robin.hpp"
#include "common/tournament/swiss.hpp"
#include "server/features/tournaments/ranking.hpp"

namespace qiguan::tournaments {
namespace {

Refusal too_few_players() {
  return {Code::wrong_state, "There are too few players for a round.", "too_few_players"};
}

Round by_user_ids(const tournament::Round& indexed, const std::vector<Entry>& entries) {
  Round round;
  for (const tournament::Board& board : indexed.boards)
    round.boards.emplace_back().player_ids = {entries[board.players[0]].user.id,
                                              entries[board.players[1]].user.id};
  for (const tournament::Bye& bye : indexed.byes)
    round.byes.push_back({entries[bye.player].user.id, bye.points});
  return round;
}

Round swiss_round(const Tournament& swiss) {
  const std::vector<std::string> teams = swiss.teams();
  std::vector<tournament::Entrant> entrants;
  std::vector<tournament::Bye> granted;
  for (std::size_t player = 0; player < swiss.entries.size(); ++player) {
    const Entry& entry = swiss.entries[player];
    if (!entry.is_active()) continue;
    if (entry.next_bye) {
      granted.push_back({player, *entry.next_bye});
      continue;
    }
    entrants.push_back({player});
    if (!entry.team.empty()) entrants.back().team = std::ranges::find(teams, entry.team) - teams.begin();
  }
  if (entrants.size() < 2) throw too_few_players();
  std::optional<tournament::Round> paired = pair_swiss(history_of(swiss), entrants);
  if (!paired) {
    throw Refusal(Code::wrong_state, "Every pairing would repeat a meeting or a bye; finish the tournament.",
                  "no_pairing");
  }
  paired->byes.insert(paired->byes.end(), granted.begin(), granted.end());
  return by_user_ids(*paired, swiss.entries);
}

Round league_round(const Tournament& league) {
  const std::vector<std::string> teams = league.teams();
  if (teams.size() < 2) throw too_few_players();
  const tournament::Round table = tournament::round_robin_round(teams.size(), league.rounds.size());
  Round round;
  for (const tournament::Board& match : table.boards) {
    const std::size_t first = round.boards.size();
    round.boards.resize(first + league.settings.team_size);
    for (const std::size_t side : {0, 1}) {
      const std::vector<const Entry*> lineup = league.lineup_of(teams[match.players[side]]);
      for (std::size_t i = 0; i < lineup.size(); ++i)
        round.boards[first + i].player_ids[tournament::seat_in_match(side, i)] = lineup[i]->user.id;
    }
  }
  return round;
}

// Where the draft names the player; null if it does not.
std::string* place_in(Round& draft, const std::string& user_id) {
  for (Board& board : draft.boards) {
    for (std::string& id : board.player_ids) {
      if (id == user_id) return &id;
    }
  }
  const auto bye = std::ranges::find(draft.byes, user_id, &Bye::user_id);
  return bye == draft.byes.end() ? nullptr : &bye->user_id;
}

bool share_board(const Round& draft, const std::string& one_id, const std::string& other_id) {
  const std::array pair{one_id, other_id};
  return std::ranges::any_of(
      draft.boards, [&](const Board& board) { return std::ranges::is_permutation(board.player_ids, pair); });
}

}  // namespace

void require_between_rounds(const Summary& tournament) {
  require_unfinished(tournament);
  if (tournament.playing > 0)
    throw Refusal(Code::wrong_state, "A board of this round still lacks its result.", "round_running");
}

Round pair_next_round(const Tournament& tournament) {
  if (std::ranges::count_if(tournament.entries, &Entry::is_active) < 2) throw too_few_players();
  if (tournament.settings.system == System::swiss) return swiss_round(tournament);
  if (tournament.is_league()) return league_round(tournament);
  return by_user_ids(tournament::round_robin_round(tournament.entries.size(), tournament.rounds.size()),
                     tournament.entries);
}

Stall stall_of(const Refusal& refusal) {
  if (refusal.detail == "no_pairing") return Stall::no_pairing;
  return refusal.detail == "too_few_players" ? Stall::too_few_players : Stall::none;
}

void amend_draft(Change& change, const std::string& one_id, const std::string& other_id) {
  Tournament& tournament = change.tournament;
  const Entry& one = tournament.entry_of(one_id);
  const Entry& other = tournament.entry_of(other_id);
  if (!tournament.draft) throw Refusal(Code::wrong_state, "The next round has no draft.");
  Round& draft = *tournament.draft;
  if (tournament.settings.system == System::round_robin && !share_board(draft, one_id, other_id))
    throw Refusal(Code::wrong_state, "In a round robin, only the two players of a board can change places.");
  if (tournament.is_league() && one.team != other.team)
    throw Refusal(Code::wrong_state, "In a league, only players of one team can change places.");

  std::string* ones_place = place_in(draft, one_id);
  std::string* others_place = place_in(draft, other_id);
  const bool brings_in_reserve =
      tournament.is_league() && (ones_place || others_place) && one.is_active() && other.is_active();
  if (!(ones_place && others_place) && !brings_in_reserve)
    throw Refusal(Code::wrong_state, "That player is not in the draft.");
  if (ones_place) *ones_place = other_id;
  if (others_place) *others_place = one_id;
  for (const std::string& user_id : {one_id, other_id})
    change.actions.push_back({"amend", user_id, BoardNumber{tournament.round + 1}, "", change.by_id});
}

}  // namespace qiguan::tournaments
