#include "server/features/tournaments/board_rooms.hpp"

#include <algorithm>
#include <utility>

#include "server/base/random.hpp"
#include "server/features/tournaments/list_table.hpp"
#include "server/features/tournaments/rounds.hpp"
#include "server/features/tournaments/together.hpp"

namespace qiguan::tournaments {
namespace {

bool holds_its_players(const rooms::Room& room) {
  return room.status == rooms::Status::battle || room.awaits_fixture();
}

// An arbiter's result lets the next round start before the battle's room has heard of it.
std::vector<BoardNumber> recent_boards(const Tournament& tournament) {
  std::vector<BoardNumber> numbers;
  for (int round = std::max(1, tournament.round - 1); round <= tournament.round; ++round) {
    for (int board = 1; board <= std::ssize(tournament.round_at(round).boards); ++board) {
      if (!tournament.board_at({round, board}).battle_id.empty()) numbers.push_back({round, board});
    }
  }
  return numbers;
}

// A room names its tournament, whose id opens the list of a club's players.
bool has_private_rooms(const Summary& tournament) {
  return tournament.settings.terms.is_private || !tournament.club_id.empty();
}

}  // namespace

void BoardRooms::reserve(Round& round, const Summary& tournament) {
  for (Board& board : round.boards) {
    board.room_id = play_.seating.reserve_room_id(has_private_rooms(tournament));
    board.battle_id = new_id(clock_.wall_ms());
  }
}

Task<bool> BoardRooms::reconcile(StatePtr state) {
  const Tournament& tournament = state->tournament;
  const std::vector<BoardNumber> numbers = recent_boards(tournament);
  if (numbers.empty()) co_return true;
  std::vector<std::string> battle_ids;
  battle_ids.reserve(numbers.size());
  for (const BoardNumber number : numbers) battle_ids.push_back(tournament.board_at(number).battle_id);
  const std::map<std::string, bool> has_ended =
      co_await database_.read([&](store::Sql& sql) { return archived_battles(sql, battle_ids); });

  std::vector<Task<>> endings;
  std::vector<Task<>> openings;
  bool in_order = true;
  for (const BoardNumber number : numbers) {
    const Board& board = tournament.board_at(number);
    const auto archived = has_ended.find(board.battle_id);
    const bool has_begun = archived != has_ended.end();
    if (board.is_pending() && !tournament.cancelled) {
      // Once the archive has a battle, recovery sees to its room.
      if (!has_begun) openings.push_back(open_room(state, number));
      in_order = in_order && has_begun;
    } else if (!has_begun || !archived->second) {
      endings.push_back(end_battle(board));
      in_order = in_order && !has_begun;
    }
  }
  const bool all_ended = co_await run_together(loop_, std::move(endings));  // which frees their players
  co_await run_together(loop_, std::move(openings));
  co_return in_order&& all_ended;
}

Task<> BoardRooms::end_battle(Board board) {
  const rooms::RoomView room = co_await rooms_.find(board.room_id);
  if (!room || !holds_its_players(*room)) co_return;
  rooms::Command command{"", rooms::Adjudicate{outcome_of(board)}};
  co_await rooms_.submit(board.room_id, std::move(command));
}

Task<> BoardRooms::open_room(StatePtr state, BoardNumber number) {
  const Tournament& tournament = state->tournament;
  const Board& board = tournament.board_at(number);
  const rooms::RoomView existing = co_await rooms_.find(board.room_id);
  if (existing) co_return;
  const bool played = co_await has_been_played(board.battle_id);
  if (played) co_return;

  std::array<bool, 2> busy{};
  for (const int seat : {0, 1}) busy[seat] = co_await is_busy(board.player_ids[seat]);
  if (busy[0] || busy[1]) co_return co_await forfeit_if_late(state, number, busy);
  for (const std::string& user_id : board.player_ids) co_await unseat(user_id, board.room_id);

  const Settings& settings = tournament.settings;
  rooms::SeatPair pair;
  pair.users = {state->user_of(board.player_ids[0]), state->user_of(board.player_ids[1])};
  pair.fixture = {tournament.id,   number.round,        number.board,
                  board.battle_id, settings.no_show_ms, settings.delay_ms};
  Terms terms = settings.terms;
  terms.is_private = has_private_rooms(tournament);
  for (const User& user : pair.users) {
    // A deleted player counts as a guest, and an arbiter could rule their own loss away.
    if (user.guest || tournament.has_arbiter(user.id)) terms.rated = false;
  }
  const rooms::RoomView room = co_await rooms_.open(board.room_id, std::move(terms), std::move(pair));
  for (const std::string& user_id : board.player_ids) {
    if (room->seat_of(user_id)) play_.player_nodes.send_room(*room, user_id, "table.opened");
  }
}

// Its room may have come and gone while the database was down. A result leaves the backlog only once the
// archive has it, so it is found in this order.
Task<bool> BoardRooms::has_been_played(std::string battle_id) {
  const std::optional<std::string> waiting = co_await live_.backlog_find(battle_id);
  if (waiting) co_return true;
  const std::vector<std::string> ids(1, battle_id);
  co_return co_await database_.read([&](store::Sql& sql) { return !archived_battles(sql, ids).empty(); });
}

Task<bool> BoardRooms::is_busy(std::string user_id) {
  const std::optional<std::string> room_id = co_await rooms_.seat_of(std::move(user_id));
  if (!room_id) co_return false;
  const rooms::RoomView room = co_await rooms_.find(*room_id);
  co_return room&& holds_its_players(*room);
}

Task<> BoardRooms::unseat(std::string user_id, std::string for_room_id) {
  const std::optional<std::string> room_id = co_await rooms_.seat_of(user_id);
  if (!room_id || *room_id == for_room_id) co_return;
  rooms::Command leave{user_id, rooms::Leave{rooms::Leave::When::outside_battle}};
  try {
    co_await rooms_.submit(*room_id, std::move(leave));
  } catch (const Refusal&) {
    co_return;  // they have left already, or else the new room refuses them
  }
  JsonWriter out;
  out.field("type", "room.removed").field("room_id", *room_id).field("reason", "tournament");
  delivery_.notifier.send(user_id, out.finish());
}

Task<> BoardRooms::forfeit_if_late(StatePtr state, BoardNumber number, std::array<bool, 2> absent) {
  const Tournament& tournament = state->tournament;
  const Board& board = tournament.board_at(number);
  const Ms now = clock_.now_ms();
  std::erase_if(waiting_since_, [now](const auto& waiting) { return now - waiting.second > kDayMs; });
  if (now - waiting_since_.try_emplace(board.battle_id, now).first->second < tournament.settings.no_show_ms)
    co_return;
  for (const int seat : {0, 1}) {
    const std::optional<delivery::PresenceEntry> online =
        co_await delivery_.online.find(board.player_ids[seat]);
    if (!online) absent[seat] = true;
  }
  // What keeps them busy may be this very board, which another node has opened meanwhile.
  const rooms::RoomView opened = co_await rooms_.find(board.room_id);
  if (opened) co_return;
  co_await repository_.edit(tournament.id, "",
                            [&](Change& change) { forfeit_board(change, number, absent); });
}

}  // namespace qiguan::tournaments
