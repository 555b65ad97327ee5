#include "server/features/tournaments/rounds.hpp"

#include <utility>

#include <fmt/core.h>

#include "server/features/tournaments/entries.hpp"
#include "server/features/tournaments/ranking.hpp"

namespace qiguan::tournaments {
namespace {

constexpr std::size_t kForfeitsToDropOut = 2;

Result result_without(std::array<bool, 2> absent) {
  if (absent[0] && absent[1]) return Result::both_lose;
  return absent[0] ? Result::second_wins : Result::first_wins;
}

// Takes out those of the board who have forfeited too often, and puts back those who no longer have.
void review_forfeits(Change& change, const Board& board) {
  Tournament& tournament = change.tournament;
  const std::vector<tournament::Card> cards = crosstable(history_of(tournament));
  for (const std::string& user_id : board.player_ids) {
    Entry* entry = tournament.find_entry(user_id);
    if (!entry) continue;
    const bool out = forfeits_running(cards[entry - tournament.entries.data()]) >= kForfeitsToDropOut;
    if (entry->withdrawn != (out ? Withdrawal::none : Withdrawal::forfeits)) continue;
    entry->withdrawn = out ? Withdrawal::forfeits : Withdrawal::none;
    entry->next_bye.reset();
    change.actions.push_back({.name = out ? "withdraw" : "restore", .user_id = user_id});
  }
}

void set_result(Change& change, BoardNumber number, Result result, bool forfeit) {
  Tournament& tournament = change.tournament;
  Board& board = tournament.board_at(number);
  const bool was_forfeit = std::exchange(board.forfeit, forfeit);
  board.result = result;
  board.aborted = false;
  const bool is_latest =
      number.round == std::ssize(tournament.rounds) && tournament.status == Status::running;
  if (is_latest && (forfeit || was_forfeit)) review_forfeits(change, board);
  discard_draft(change);
  change.to_tell.user_ids.insert(board.player_ids.begin(), board.player_ids.end());
}

}  // namespace

void start_round(Change& change, Round round) {
  Tournament& tournament = change.tournament;
  const auto is_absent = [&](const std::string& user_id) {
    const Entry* entry = tournament.find_entry(user_id);
    return !entry || !entry->is_active();
  };
  BoardNumber number{static_cast<int>(tournament.rounds.size()) + 1};
  for (Board& board : round.boards) {
    ++number.board;
    const std::array absent{is_absent(board.player_ids[0]), is_absent(board.player_ids[1])};
    if (!absent[0] && !absent[1]) continue;
    board = {.player_ids = board.player_ids, .result = result_without(absent), .forfeit = true};
    change.to_tell.ruled_boards.push_back(number);
  }
  for (Entry& entry : tournament.entries) entry.next_bye.reset();
  tournament.rounds.push_back(std::move(round));
  tournament.draft.reset();
  tournament.status = Status::running;
  tournament.stalled = Stall::none;
  tournament.starts_at = 0;
  change.to_tell.everyone = true;
  change.record("start_round", BoardNumber{number.round});
}

void rule_on_board(Change& change, BoardNumber number, Result result, bool forfeit) {
  const Board& board = change.tournament.board_at(number);
  if (change.tournament.cancelled) require_unfinished(change.tournament);
  for (const std::size_t seat : {0, 1}) {
    if (board.player_ids[seat].empty() && points_of(result, seat) > 0)
      throw Refusal(Code::wrong_state, "An empty seat can't score.");
  }
  if (board.result == result && board.forfeit == forfeit) return;
  change.record("result", number, fmt::format("{} → {}", name_of(board.result), name_of(result)));
  set_result(change, number, result, forfeit);
  change.to_tell.ruled_boards.push_back(number);
}

void settle_board(Change& change, BoardNumber number, game::Outcome outcome) {
  Board& board = change.tournament.board_at(number);
  if (!board.is_pending()) return;
  const Result result = result_of(outcome);
  if (result == Result::pending) {
    board.aborted = true;
    change.to_tell.user_ids.insert(board.player_ids.begin(), board.player_ids.end());
  } else {
    set_result(change, number, result, outcome.reason == game::Reason::forfeit);
  }
}

void forfeit_board(Change& change, BoardNumber number, std::array<bool, 2> absent) {
  Board& board = change.tournament.board_at(number);
  if (!board.is_pending()) return;
  board.room_id.clear();
  board.battle_id.clear();
  rule_on_board(change, number, result_without(absent), true);
}

Result result_of(game::Outcome outcome) {
  switch (outcome.result) {
    case game::Result::first_wins:
      return Result::first_wins;
    case game::Result::second_wins:
      return Result::second_wins;
    case game::Result::draw:
      return Result::draw;
    default:
      const bool ruled =
          outcome.reason == game::Reason::forfeit || outcome.reason == game::Reason::adjudication;
      return ruled ? Result::both_lose : Result::pending;
  }
}

game::Outcome outcome_of(const Board& board) {
  if (board.is_pending()) return {game::Result::ongoing, game::Reason::aborted};
  return {game::result_named(name_of(board.result)).value_or(game::Result::ongoing),
          board.forfeit ? game::Reason::forfeit : game::Reason::adjudication};
}

}  // namespace qiguan::tournaments
