#include "server/features/tournaments/entries.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "common/tournament/swiss.hpp"
#include "server/rooms/decide.hpp"

namespace qiguan::tournaments {
namespace {

std::size_t most_players(System system) {
  return system == System::round_robin ? kMaxRoundRobinPlayers : tournament::kMaxSwissPlayers;
}

Refusal too_many(std::size_t most, std::string_view what) {
  return {Code::conflict, fmt::format("This kind of tournament takes up to {} {}.", most, what),
          "tournament_full"};
}

Refusal team_needed() {
  return {Code::bad_request, "Every player of a league needs a team.", "team_needed"};
}

Refusal entries_closed(std::string why) {
  return {Code::wrong_state, std::move(why), "entries_closed"};
}

void require_willing(const Change& change, const Account& account) {
  if (account.user.guest) throw rooms::account_needed();
  if (account.blocked.contains(change.by_id))
    throw Refusal(Code::forbidden, "That user has blocked you.", "blocked");
  const std::string& club_id = change.tournament.club_id;
  require_may_enter(account.affiliation, club_id);
  if (!club_id.empty() && !account.affiliation.club_ids.contains(club_id))
    throw Refusal(Code::forbidden, "This tournament is for the club's members.", "members_only");
}

// A club's members are no strangers to its arbiters. One withdrawal may have been a slip.
void require_consent(const Tournament& tournament, const Candidate& candidate) {
  if (!candidate.takes_invite && tournament.club_id.empty())
    throw Refusal(Code::forbidden, "That user takes no invites from you; send them the link.", "no_invites");
  if (candidate.has_withdrawn_twice)
    throw Refusal(Code::forbidden, "That player has withdrawn twice, and only they can enter again.",
                  "withdrew_twice");
}

bool plays_rated_board(const Tournament& tournament, const std::string& user_id) {
  if (!tournament.settings.terms.rated || tournament.status != Status::running) return false;
  return std::ranges::any_of(tournament.rounds.back().boards, [&](const Board& board) {
    return board.is_pending() && std::ranges::count(board.player_ids, user_id) > 0;
  });
}

void require_place_in_league(const Tournament& league, const std::string& team) {
  if (team.empty()) throw team_needed();
  const std::vector<std::string> teams = league.teams();
  if (std::ranges::find(teams, team) != teams.end()) return;
  if (league.status != Status::open) throw entries_closed("A league takes no new team once it has started.");
  if (teams.size() == kMaxLeagueTeams) throw too_many(kMaxLeagueTeams, "teams");
}

void add_entry(Change& change, const Candidate& candidate) {
  Tournament& tournament = change.tournament;
  const Settings& settings = tournament.settings;
  const bool by_arbiter = tournament.has_arbiter(change.by_id);
  const bool late = tournament.status != Status::open;
  if (late && settings.system == System::round_robin)
    throw entries_closed("A round robin takes nobody once it has started.");
  if (late && !by_arbiter && (tournament.is_league() || !settings.late_entry))
    throw entries_closed("The tournament has started; ask an arbiter to enter you.");
  if (late && tournament.round == tournament.last_round) throw entries_closed("The last round has started.");
  if (tournament.is_league()) require_place_in_league(tournament, candidate.team.value_or(""));
  if (const std::size_t most = most_players(settings.system); tournament.entries.size() == most)
    throw too_many(most, "players");

  int last_number = 0;
  for (const Entry& entry : tournament.entries) last_number = std::max(last_number, entry.number);
  const User& user = candidate.account.user;
  tournament.entries.push_back({user, last_number + 1, late, candidate.rating, candidate.team.value_or("")});
  if (by_arbiter || late) change.record("enter", user.id, candidate.team.value_or(""));
}

void change_team(Change& change, Entry& entry, const std::string& team) {
  const Tournament& tournament = change.tournament;
  if (tournament.status != Status::open && !tournament.has_arbiter(change.by_id)) throw not_arbiter();
  if (tournament.is_league()) {
    if (tournament.status != Status::open)
      throw entries_closed("A league's teams are fixed once it has started.");
    require_place_in_league(tournament, team);
  }
  entry.team = team;
  entry.lineup = 0;
  if (tournament.has_arbiter(change.by_id)) change.record("team", entry.user.id, team);
}

}  // namespace

void enter(Change& change, const Candidate& candidate) {
  Tournament& tournament = change.tournament;
  const std::string& user_id = candidate.account.user.id;
  if (user_id != change.by_id) require_arbiter(tournament, change.by_id);
  require_willing(change, candidate.account);
  require_unfinished(tournament);

  Entry* entry = tournament.find_entry(user_id);
  if (user_id != change.by_id && (!entry || entry->withdrawn == Withdrawal::self))
    require_consent(tournament, candidate);
  if (entry) {
    const bool moves = candidate.team && *candidate.team != entry->team;
    if (entry->is_active() && !moves) return;
    if (!entry->is_active() && entry->withdrawn != Withdrawal::self)
      require_arbiter(tournament, change.by_id);
    if (moves) change_team(change, *entry, *candidate.team);
    if (!entry->is_active()) change.record("restore", user_id);
    entry->withdrawn = Withdrawal::none;
  } else {
    add_entry(change, candidate);
  }
  discard_draft(change);
  change.to_tell.user_ids.insert(user_id);
}

void withdraw(Change& change, const std::string& user_id) {
  Tournament& tournament = change.tournament;
  const bool by_self = user_id == change.by_id;
  if (!by_self) require_arbiter(tournament, change.by_id);
  Entry& entry = tournament.entry_of(user_id);
  require_unfinished(tournament);
  if (!entry.is_active()) return;
  change.record("withdraw", user_id);
  if (tournament.status == Status::open) {
    std::erase_if(tournament.entries, [&](const Entry& other) { return other.user.id == user_id; });
  } else {
    entry.withdrawn = by_self ? Withdrawal::self : Withdrawal::arbiter;
    entry.next_bye.reset();
  }
  discard_draft(change);
  change.to_tell.user_ids.insert(user_id);
}

void grant_bye(Change& change, const std::string& user_id, std::optional<int> points) {
  Tournament& tournament = change.tournament;
  Entry& entry = tournament.entry_of(user_id);
  require_unfinished(tournament);
  if (tournament.settings.system != System::swiss)
    throw Refusal(Code::wrong_state, "Only a Swiss has byes to grant.");
  if (!entry.is_active()) throw Refusal(Code::wrong_state, "That player has withdrawn.");
  if (entry.next_bye == points) return;
  entry.next_bye = points;
  change.record("bye", user_id, points ? std::to_string(*points) : "");
  discard_draft(change);
  change.to_tell.user_ids.insert(user_id);
}

void set_lineup(Change& change, const std::string& team, const std::vector<std::string>& user_ids) {
  Tournament& tournament = change.tournament;
  const Entry* captain = tournament.captain_of(team);
  if (!captain || captain->user.id != change.by_id) require_arbiter(tournament, change.by_id);
  if (!captain) throw Refusal(Code::not_found, "There is no such team, or all its players have withdrawn.");
  require_unfinished(tournament);
  if (!tournament.is_league()) throw Refusal(Code::wrong_state, "Only a league has line-ups.");
  if (std::ssize(user_ids) > tournament.settings.team_size)
    throw Refusal(Code::bad_request, fmt::format("A match has {} boards.", tournament.settings.team_size));

  for (Entry& entry : tournament.entries) {
    if (entry.team != team) continue;
    entry.lineup = 0;
    change.to_tell.user_ids.insert(entry.user.id);
  }
  int board = 0;
  for (const std::string& user_id : user_ids) {
    Entry* entry = tournament.find_entry(user_id);
    if (!entry || entry->team != team || !entry->is_active() || entry->lineup != 0)
      throw Refusal(Code::bad_request,
                    "A line-up names players of its team who have not withdrawn, each once.");
    entry->lineup = ++board;
  }
  change.record("lineup", "", team);
  discard_draft(change);
}

void add_arbiter(Change& change, const Account& account) {
  Tournament& tournament = change.tournament;
  if (tournament.has_arbiter(account.user.id)) return;
  require_willing(change, account);
  if (plays_rated_board(tournament, account.user.id))
    throw Refusal(Code::wrong_state, "That player can be named once their rated battle is over.",
                  "plays_rated");
  if (tournament.arbiters.size() == kMaxArbiters) throw too_many(kMaxArbiters, "arbiters");
  tournament.arbiters.push_back(account.user);
  change.record("add_arbiter", account.user.id);
}

void remove_arbiter(Change& change, const std::string& user_id) {
  std::vector<User>& arbiters = change.tournament.arbiters;
  const auto found = std::ranges::find(arbiters, user_id, &User::id);
  if (found == arbiters.end()) return;
  if (found == arbiters.begin())
    throw Refusal(Code::forbidden, "The creator of a tournament stays its arbiter.");
  arbiters.erase(found);
  change.record("remove_arbiter", user_id);
}

void remove_user(Change& change, const std::string& user_id) {
  Tournament& tournament = change.tournament;
  if (tournament.status == Status::finished) return;
  if (tournament.find_entry(user_id)) withdraw(change, user_id);
  std::erase_if(tournament.arbiters, [&](const User& arbiter) { return arbiter.id == user_id; });
  if (tournament.arbiters.empty()) cancel(change);
}

void require_entries_fit(const Tournament& tournament) {
  if (const std::size_t most = most_players(tournament.settings.system); tournament.entries.size() > most)
    throw too_many(most, "players");
  if (!tournament.is_league()) return;
  if (std::ranges::any_of(tournament.entries, [](const Entry& entry) { return entry.team.empty(); }))
    throw team_needed();
  if (tournament.teams().size() > kMaxLeagueTeams) throw too_many(kMaxLeagueTeams, "teams");
}

void discard_draft(Change& change) {
  Tournament& tournament = change.tournament;
  tournament.stalled = Stall::none;
  if (!tournament.draft) return;
  tournament.draft.reset();
  change.actions.push_back({.name = "discard_draft"});
}

}  // namespace qiguan::tournaments
