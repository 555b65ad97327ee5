#include "server/features/tournaments/change.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "common/tournament/round_robin.hpp"
#include "server/features/tournaments/entries.hpp"
#include "server/features/tournaments/ranking.hpp"

namespace qiguan::tournaments {
namespace {

int rounds_needed(const Tournament& tournament) {
  const Settings& settings = tournament.settings;
  if (settings.system == System::swiss) return settings.swiss_rounds;
  const std::size_t sides = tournament.is_league() ? tournament.teams().size() : tournament.entries.size();
  return static_cast<int>(tournament::round_robin_rounds(sides, settings.cycles));
}

void close_tournament(Change& change) {
  Tournament& tournament = change.tournament;
  tournament.status = Status::finished;
  tournament.ended_at = change.now_ms;
  tournament.starts_at = 0;
  tournament.stalled = Stall::none;
  tournament.draft.reset();
  change.to_tell.everyone = true;
}

void award_places(Tournament& tournament) {
  const Ranking ranking(tournament);
  for (std::size_t player = 0; player < tournament.entries.size(); ++player)
    tournament.entries[player].place = static_cast<int>(place_of(tournament, ranking, player));
}

// What the pairings so far rest on.
auto format_of(const Settings& settings) {
  const int boards_a_match = settings.system == System::team_league ? settings.team_size : 0;
  return std::tuple(settings.terms, settings.system, settings.cycles, settings.seeding, boards_a_match);
}

std::string names_of_differences(const Settings& before, const Settings& after) {
  std::vector<std::string_view> names;
  const auto compare = [&](std::string_view name, auto member) {
    if (before.*member != after.*member) names.push_back(name);
  };
  compare("name", &Settings::name);
  compare("description", &Settings::description);
  compare("terms", &Settings::terms);
  compare("system", &Settings::system);
  compare("rounds", &Settings::swiss_rounds);
  compare("cycles", &Settings::cycles);
  compare("team_size", &Settings::team_size);
  compare("seeding", &Settings::seeding);
  compare("tiebreaks", &Settings::tiebreaks);
  compare("late_entry", &Settings::late_entry);
  compare("no_show_ms", &Settings::no_show_ms);
  compare("delay_ms", &Settings::delay_ms);
  compare("break_ms", &Settings::break_ms);
  return fmt::to_string(fmt::join(names, ", "));
}

}  // namespace

void Change::record(std::string name, std::string user_id, std::string note) {
  actions.push_back({std::move(name), std::move(user_id), BoardNumber(), std::move(note), by_id});
}

void Change::record(std::string name, BoardNumber where, std::string note) {
  actions.push_back({std::move(name), "", where, std::move(note), by_id});
}

Refusal not_arbiter() {
  return {Code::forbidden, "Only an arbiter of this tournament may do that.", "not_arbiter"};
}

void require_arbiter(const Summary& tournament, const std::string& user_id) {
  if (!tournament.has_arbiter(user_id)) throw not_arbiter();
}

void require_unfinished(const Summary& tournament) {
  if (tournament.status == Status::finished)
    throw Refusal(Code::wrong_state, "This tournament is over.", "tournament_over");
}

void conclude(Change& change) {
  Tournament& tournament = change.tournament;
  const bool was_in_round = tournament.playing > 0 || tournament.round < std::ssize(tournament.rounds);
  sort_by_seed(tournament);
  tournament.players = static_cast<int>(tournament.entries.size());
  tournament.round = static_cast<int>(tournament.rounds.size());
  if (tournament.round > 0) {
    const std::vector<Board>& boards = tournament.rounds.back().boards;
    tournament.boards = static_cast<int>(boards.size());
    tournament.playing = static_cast<int>(std::ranges::count_if(boards, &Board::is_pending));
  }
  if (tournament.status == Status::open) tournament.last_round = rounds_needed(tournament);

  if (tournament.status == Status::running && tournament.playing == 0) {
    if (tournament.round >= tournament.last_round) {
      close_tournament(change);
    } else if (was_in_round) {
      change.to_tell.everyone = true;
      if (const Ms break_ms = tournament.settings.break_ms; break_ms > 0)
        tournament.starts_at = std::max(tournament.starts_at, change.now_ms + break_ms);
    }
  }
  tournament.has_draft = tournament.draft.has_value();
  if (tournament.status == Status::finished && !tournament.cancelled) award_places(tournament);
}

void apply_settings(Change& change, Settings settings) {
  Tournament& tournament = change.tournament;
  require_unfinished(tournament);
  const Settings before = std::exchange(tournament.settings, std::move(settings));
  const Settings& after = tournament.settings;
  if (after == before) return;

  if (format_of(after) != format_of(before)) {
    if (tournament.status != Status::open)
      throw Refusal(Code::wrong_state,
                    "The game, the system and the seeding are fixed once round 1 has started.");
    require_entries_fit(tournament);
    discard_draft(change);
  }
  if (after.system == System::swiss && after.swiss_rounds != before.swiss_rounds) {
    if (after.swiss_rounds < tournament.round)
      throw Refusal(Code::wrong_state, fmt::format("Round {} has started already.", tournament.round));
    tournament.last_round = after.swiss_rounds;
  }
  if (after.break_ms != before.break_ms && tournament.status == Status::running && tournament.playing == 0)
    tournament.starts_at = after.break_ms > 0 ? change.now_ms + after.break_ms : 0;
  change.to_tell.everyone = true;
  change.record("update", "", names_of_differences(before, after));
}

void schedule(Change& change, Ms starts_at) {
  if (std::exchange(change.tournament.starts_at, starts_at) == starts_at) return;
  change.tournament.stalled = Stall::none;
  change.to_tell.everyone = true;
  change.record("update", "", "starts_at");
}

void finish_early(Change& change) {
  Tournament& tournament = change.tournament;
  if (tournament.status == Status::open)
    throw Refusal(Code::wrong_state, "No round has started; cancel the tournament instead.");
  if (tournament.status == Status::finished || tournament.last_round == tournament.round) return;
  tournament.last_round = tournament.round;
  if (tournament.settings.system == System::swiss) tournament.settings.swiss_rounds = tournament.round;
  change.to_tell.everyone = true;
  change.record("finish");
}

void cancel(Change& change) {
  if (change.tournament.cancelled) return;
  require_unfinished(change.tournament);
  change.tournament.cancelled = true;
  close_tournament(change);
  change.record("cancel");
}

void abandon(Change& change) {
  Tournament& tournament = change.tournament;
  if (tournament.status == Status::open) return cancel(change);
  for (Board& board : tournament.rounds.back().boards) {
    if (board.is_pending()) board.result = Result::both_lose;
  }
  finish_early(change);
}

}  // namespace qiguan::tournaments
