#include "server/features/lobby/quick_join.hpp"

#include "common/catalog.hpp"
#include "server/rooms/listing.hpp"

namespace qiguan::lobby {
namespace {

// Enough to get past the tables that a user was kicked from, those whose hosts they have blocked, and those
// of a few classes whose pupils are kept to their clubs.
constexpr std::size_t kTablesToTry = 128;
constexpr std::size_t kTablesARead = 16;

// A special start was meant for the opponent who is left behind, and so were its fixed sides.
Terms at_standard_start(Terms terms) {
  if (rooms::has_standard_start(terms)) return terms;
  terms.start_fen = game::kind_named(terms.game)->standard_fen;
  terms.keep_sides = false;
  return terms;
}

}  // namespace

Task<rooms::RoomView> QuickJoin::join(User user, Terms terms, bool any_clock) {
  co_await seating_.count_opening(user.id);
  play::require_account_if(terms.rated, user);
  terms = seating_.as_played(std::move(terms));
  std::string left_room_id = co_await seating_.make_free(user.id);
  co_return co_await find_table(std::move(user), std::move(terms), any_clock, std::move(left_room_id));
}

Task<rooms::RoomView> QuickJoin::switch_table(User user, std::string room_id) {
  co_await seating_.count_opening(user.id);
  rooms::Command leave{user.id, rooms::Leave{rooms::Leave::When::outside_battle}};
  const rooms::RoomView left = co_await rooms_.submit(room_id, std::move(leave));
  Terms terms = at_standard_start(left->terms);
  if (!terms.is_private)
    co_return co_await find_table(std::move(user), std::move(terms), false, std::move(room_id));
  rooms::Join alone{std::move(user), play::seat_by_lot()};
  co_return co_await seating_.open(std::move(terms), std::move(alone));
}

Task<bool> QuickJoin::is_anyone_waiting(Terms terms) {
  const std::vector<std::string> entries = co_await live_.listed(rooms::quick_join_list(terms), "", 1);
  co_return !entries.empty();
}

Task<rooms::RoomView> QuickJoin::seat_from_queue(User user, Terms terms) {
  Search search{.join = {.user = std::move(user), .only_if_waiting = true, .via = rooms::Join::Via::queue},
                .list = rooms::quick_join_list(terms)};
  co_return co_await try_tables(search);
}

Task<rooms::RoomView> QuickJoin::find_table(User user, Terms terms, bool any_clock, std::string not_room_id) {
  const std::string kind = rooms::waiting_list(terms);
  Search search{.join = {.user = user, .only_if_waiting = true, .via = rooms::Join::Via::quick_join},
                .list = any_clock ? kind : rooms::waiting_list_by_clock(terms),
                .any_clock = any_clock};
  search.tried.insert(std::move(not_room_id));
  // Two who come at once must not each open a table and wait for the other.
  AsyncMutex& mutex = mutexes_.try_emplace(kind, loop_).first->second;
  const AsyncMutex::Guard guard = co_await mutex.lock();
  rooms::RoomView room = co_await try_tables(search);
  if (room) co_return room;

  const AsyncMutex::Guard among_nodes = co_await locks_.take("opening:" + kind);
  if (among_nodes) room = co_await try_tables(search);
  if (room) co_return room;
  rooms::Join first{.user = std::move(user), .preferred_seat = play::seat_by_lot(), .via = search.join.via};
  co_return co_await seating_.open(std::move(terms), std::move(first));
}

Task<rooms::RoomView> QuickJoin::try_tables(Search& search) {
  std::string after;
  for (std::size_t read = 0; read < kTablesToTry; read += kTablesARead) {
    const std::vector<std::string> entries = co_await live_.listed(search.list, after, kTablesARead);
    for (const std::string& entry : entries) {
      std::string room_id = rooms::room_id_in(entry);
      if (!search.tried.insert(room_id).second) continue;
      rooms::RoomView room = co_await try_table(search, std::move(room_id));
      if (room) co_return room;
    }
    if (entries.size() < kTablesARead) break;
    after = entries.back();
  }
  co_return nullptr;
}

Task<rooms::RoomView> QuickJoin::try_table(const Search& search, std::string room_id) {
  const auto guards = co_await seating_.lock_for_joining(room_id);
  std::vector<std::string> ids(1, room_id);
  const std::vector<rooms::RoomView> found = co_await rooms_.find_all(std::move(ids));
  if (found.empty()) co_return nullptr;
  const rooms::RoomView& table = found[0];
  // A node of 0.1.0 lists its tables whatever their clock.
  if (search.any_clock && !rooms::suits_any_player(table->terms)) co_return nullptr;
  const std::string host_id = table->host_id;
  const std::string& user_id = search.join.user.id;
  const bool blocks_host = co_await blocks_.has_blocked(user_id, host_id);
  const bool is_blocked = co_await blocks_.has_blocked(host_id, user_id);
  const bool kept_apart = co_await blocks_.are_kept_apart(host_id, user_id);
  if (blocks_host || is_blocked || kept_apart) co_return nullptr;
  rooms::Command command{user_id, search.join};
  try {
    co_await seating_.require_address_not_kicked(table, user_id);
    co_return co_await rooms_.submit(std::move(room_id), std::move(command));
  } catch (const Refusal& refusal) {
    if (refusal.code == Code::conflict) throw;  // seated meanwhile, from another tab
    co_return nullptr;
  }
}

}  // namespace qiguan::lobby
