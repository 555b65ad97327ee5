#include "server/features/tournaments/director.hpp"

#include <utility>

#include <fmt/core.h>

#include "server/cluster/capabilities.hpp"
#include "server/cluster/upgrade_gate.hpp"
#include "server/features/tournaments/pairing.hpp"
#include "server/features/tournaments/rounds.hpp"
#include "server/rooms/decide.hpp"

namespace qiguan::tournaments {
namespace {

// A round is paired outside the transaction that stores it, and again if the tournament has changed
// meanwhile.
constexpr int kPairingTries = 5;

Refusal keeps_changing() {
  return {Code::conflict, "The entries keep changing while the round is paired; try again."};
}

}  // namespace

Task<StatePtr> Director::between_rounds(std::string id) {
  StatePtr state = co_await repository_.get(id);
  if (state->tournament.playing > 0) {
    // The last battle may have ended a moment ago, on any node.
    archiver_.read_backlog();
    co_await archiver_.flush();
    state = co_await repository_.get(id);
  }
  require_between_rounds(state->tournament);
  co_return state;
}

Task<Round> Director::pair(StatePtr state) {
  co_return co_await pairer_.run([&] { return pair_next_round(state->tournament); });
}

Task<StatePtr> Director::draft(std::string id, std::string by_id, bool anew) {
  for (int tries = 0; tries <= kPairingTries; ++tries) {
    const StatePtr state = co_await between_rounds(id);
    if (state->tournament.draft && !anew) co_return state;
    const Round round = co_await pair(state);
    co_await repository_.edit(id, by_id, [&](Change& change) {
      if (change.tournament.version != state->tournament.version) return;
      change.tournament.draft = round;
      change.record("draft", BoardNumber{change.tournament.round + 1});
      anew = false;
    });
  }
  throw keeps_changing();
}

Task<int> Director::start_round(std::string id, std::string by_id, std::optional<int> number) {
  for (int tries = 0; tries < kPairingTries; ++tries) {
    const StatePtr state = co_await between_rounds(id);
    const Tournament& seen = state->tournament;
    if (!number) number = seen.round + 1;
    if (*number != seen.round + 1)
      throw Refusal(Code::wrong_state, fmt::format("The next round is number {}.", seen.round + 1));
    std::vector<std::string> needed = cluster::capabilities_needed(seen.settings.terms);
    needed.emplace_back(cluster::kTournamentsCapability);
    cluster::require_of_all_nodes(membership_, needed);

    Round round = seen.draft.value_or(Round());
    if (!seen.draft) round = co_await pair(state);
    board_rooms_.reserve(round, seen);
    bool started = false;
    co_await repository_.edit(id, by_id, [&](Change& change) {
      if (by_id.empty() && (change.tournament.starts_at == 0 || change.now_ms < change.tournament.starts_at))
        throw Refusal(Code::wrong_state, "The round is no longer due.");
      started = change.tournament.version == seen.version;
      if (started) tournaments::start_round(change, round);
    });
    if (!started) continue;
    co_await store::if_possible(reconcile_now(id));
    co_return *number;
  }
  throw keeps_changing();
}

Task<> Director::set_result(std::string id, std::string by_id, BoardNumber number, Result result,
                            bool forfeit) {
  Board board;
  co_await repository_.edit(std::move(id), std::move(by_id), [&](Change& change) {
    rule_on_board(change, number, result, forfeit);
    board = change.tournament.board_at(number);
  });
  try {
    co_await board_rooms_.end_battle(board);
  } catch (const std::exception&) {
    co_return;  // the result stands, and the supervisor ends the battle
  }
}

Task<> Director::set_paused(StatePtr state, std::string by_id, BoardNumber number, bool paused) {
  rooms::Action action = rooms::SetPaused{paused};
  co_await command_board(state, number, std::move(action));
  co_await repository_.edit(state->tournament.id, std::move(by_id),
                            [&](Change& change) { change.record(paused ? "pause" : "resume", number); });
}

Task<> Director::add_time(StatePtr state, std::string by_id, BoardNumber number, rooms::AddTime add) {
  rooms::Action action = add;
  co_await command_board(state, number, std::move(action));
  co_await repository_.edit(state->tournament.id, std::move(by_id), [&](Change& change) {
    change.record("add_time", number, std::to_string(add.ms));
    change.actions.back().user_id = change.tournament.board_at(number).player_ids[add.seat];
  });
}

Task<> Director::cancel(std::string id, std::string by_id) {
  co_await repository_.edit(id, std::move(by_id), [&](Change& change) { tournaments::cancel(change); });
  co_await store::if_possible(reconcile_now(id));
}

Task<> Director::command_board(StatePtr state, BoardNumber number, rooms::Action action) {
  const Board& board = state->tournament.board_at(number);
  const rooms::RoomView room = co_await rooms_.find(board.room_id);
  if (!room) throw rooms::no_battle_is_running();
  rooms::Command command{"", std::move(action)};
  co_await rooms_.submit(board.room_id, std::move(command));
}

// What this leaves undone, the supervisor does.
Task<> Director::reconcile_now(std::string id) {
  StatePtr state = co_await repository_.get(std::move(id));
  co_await board_rooms_.reconcile(std::move(state));
}

}  // namespace qiguan::tournaments
