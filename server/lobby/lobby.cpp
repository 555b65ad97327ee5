#include "server/lobby/lobby.hpp"

#include "common/catalog.hpp"
#include "server/base/random.hpp"
#include "server/rooms/decide.hpp"
#include "server/rooms/listing.hpp"

namespace qiguan::lobby {
namespace {

// Enough to get past the tables that a user was kicked from, or whose hosts they have blocked.
constexpr std::size_t kTablesToTry = 16;

int seat_by_lot() {
  return static_cast<int>(random_below(2));
}

void require_account_if(bool rated, const User& user) {
  if (rated && user.guest) throw rooms::account_needed();
}

}  // namespace

Terms standard_terms(const std::string& game, bool rated) {
  const game::Kind& kind = *game::kind_named(game);
  return {.game = game,
          .rule = std::string(kind.rules.front()),
          .start_fen = std::string(kind.standard_fen),
          .rated = rated};
}

Task<Turnstile::Pass> Lobby::enter(const std::string& line) {
  return lines_.try_emplace(line, loop_).first->second.enter();
}

// One at a time, so that nobody gives up a seat for one that another is just taking. Rooms share a few lines.
Task<std::vector<Turnstile::Pass>> Lobby::enter_door_of(std::string room_id) {
  const std::string line = std::to_string(std::hash<std::string>()(room_id) % 256);
  std::vector<Turnstile::Pass> passes;
  passes.push_back(co_await enter(line));
  passes.push_back(co_await locks_.take("door:" + room_id));
  co_return passes;
}

Task<rooms::RoomView> Lobby::create(User user, Terms terms, std::optional<int> seat) {
  require_account_if(terms.rated, user);
  co_await make_free(user.id);
  rooms::Join join{std::move(user), seat ? *seat : seat_by_lot()};
  co_return co_await open(std::move(terms), std::move(join));
}

Task<rooms::RoomView> Lobby::join(User user, std::string room_id) {
  const auto passes = co_await enter_door_of(room_id);
  std::vector<std::string> ids(1, room_id);
  co_await gallery_.recount(std::move(ids));
  const auto seat = co_await rooms_.seat_of(user.id);
  rooms::Command command{user.id, rooms::Join{user}};
  if (seat && *seat != room_id) {
    // Asked beforehand, because a refusal must not cost the user the seat that they have.
    const rooms::RoomView wanted = co_await rooms_.look(room_id);
    const rooms::Decision trial = decide(*wanted, command, rooms_.policy(), rooms_.time_in(*wanted));
    if (const auto* refusal = std::get_if<Refusal>(&trial)) {
      const rooms::RoomView held = co_await rooms_.find(*seat);
      const bool bound = held && held->seat_of(user.id) && !held->seats[*held->seat_of(user.id)]->lingering;
      throw bound && Code::conflict < refusal->code ? rooms::already_seated() : *refusal;
    }
    co_await make_free(user.id);
  }
  co_return co_await rooms_.submit(std::move(room_id), std::move(command));
}

Task<rooms::RoomView> Lobby::quick_join(User user, std::string game, bool rated) {
  require_account_if(rated, user);
  std::string left_room_id = co_await make_free(user.id);
  co_return co_await find_table(std::move(user), std::move(game), rated, std::move(left_room_id));
}

Task<rooms::RoomView> Lobby::switch_table(User user, std::string room_id) {
  rooms::Command leave{user.id, rooms::Leave{rooms::Leave::When::outside_battle}};
  const rooms::RoomView left = co_await rooms_.submit(room_id, std::move(leave));
  co_return co_await find_table(std::move(user), left->terms.game, left->terms.rated, std::move(room_id));
}

Task<rooms::RoomView> Lobby::visit(std::string user_id, std::string room_id, bool to_watch) {
  std::vector<std::string> ids(1, room_id);
  if (!to_watch) co_await gallery_.recount(std::move(ids));
  Task<rooms::RoomView> finding = to_watch ? rooms_.follow(room_id) : rooms_.find(room_id);
  rooms::RoomView room = co_await std::move(finding);
  if (!room) throw rooms::no_such_room();
  if (room->is_banned(user_id, rooms_.time_in(*room))) throw rooms::kicked_out();
  co_return room;
}

Task<Page<rooms::RoomView>> Lobby::battles(PageRequest page) {
  return listed(rooms::kBattleList, rooms::Status::battle, std::move(page));
}

Task<Page<rooms::RoomView>> Lobby::tables(const std::string& game, PageRequest page) {
  return listed(rooms::table_list(game), rooms::Status::wait, std::move(page));
}

Task<Page<rooms::RoomView>> Lobby::listed(std::string list, rooms::Status status, PageRequest page) {
  std::vector<std::string> entries = co_await live_.listed(std::move(list), page.cursor, page.limit + 1);
  Page<rooms::RoomView> found;
  if (entries.size() > page.limit) {
    entries.pop_back();
    found.next_cursor = entries.back();
  }
  std::ranges::transform(entries, entries.begin(), rooms::room_id_in);
  co_await gallery_.recount(entries);
  found.items = co_await rooms_.find_all(std::move(entries));
  std::erase_if(found.items, [&](const rooms::RoomView& room) { return room->status != status; });
  co_return found;
}

Task<std::string> Lobby::make_free(std::string user_id) {
  const auto seat = co_await rooms_.seat_of(user_id);
  if (!seat) co_return std::string();
  rooms::Command leave{user_id, rooms::Leave{rooms::Leave::When::lingering}};
  try {
    co_await rooms_.submit(*seat, std::move(leave));
  } catch (const Refusal& refusal) {
    if (refusal.code == Code::conflict) throw;  // any other means that the seat is gone already
  }
  co_return *seat;
}

Task<rooms::RoomView> Lobby::open(Terms terms, rooms::Action seating) {
  std::string id = ids_.next(terms.is_private);
  return rooms_.open(std::move(id), std::move(terms), std::move(seating));
}

Task<rooms::RoomView> Lobby::find_table(User user, std::string game, bool rated, std::string not_room_id) {
  const std::string list = rooms::waiting_list(game, rated);
  // Two who come at once must not each open a table and wait for the other.
  const Turnstile::Pass pass = co_await enter(list);
  std::set<std::string> tried{not_room_id};
  rooms::RoomView room = co_await try_tables(user, list, tried);
  if (room) co_return room;

  const Turnstile::Pass among_nodes = co_await locks_.take("opening:" + list);
  if (among_nodes) room = co_await try_tables(user, list, tried);
  if (room) co_return room;
  Terms terms = standard_terms(game, rated);
  rooms::Join join{std::move(user), seat_by_lot()};
  co_return co_await open(std::move(terms), std::move(join));
}

Task<rooms::RoomView> Lobby::try_tables(User user, std::string list, std::set<std::string>& tried) {
  const std::vector<std::string> entries = co_await live_.listed(list, "", kTablesToTry);
  for (const std::string& entry : entries) {
    std::string room_id = rooms::room_id_in(entry);
    if (!tried.insert(room_id).second) continue;
    rooms::RoomView room = co_await try_table(user, std::move(room_id));
    if (room) co_return room;
  }
  co_return nullptr;
}

Task<bool> Lobby::either_blocks(std::string user_id, std::string host_id) {
  if (const Visitor* user = presence_.find(user_id); user && user->account.blocked.contains(host_id))
    co_return true;
  if (const Visitor* host = presence_.find(host_id)) co_return host->account.blocked.contains(user_id);
  const std::optional<Sighting> host = co_await online_.find(host_id);
  co_return host && host->blocked.contains(user_id);
}

Task<rooms::RoomView> Lobby::try_table(User user, std::string room_id) {
  const auto passes = co_await enter_door_of(room_id);
  const rooms::RoomView table = co_await rooms_.find(room_id);
  if (!table) co_return nullptr;
  const bool blocked = co_await either_blocks(user.id, table->host_id);
  if (blocked) co_return nullptr;
  rooms::Command join{user.id, rooms::Join{.user = user, .only_if_waiting = true}};
  try {
    co_return co_await rooms_.submit(std::move(room_id), std::move(join));
  } catch (const Refusal& refusal) {
    if (refusal.code == Code::conflict) throw;  // seated meanwhile, from another tab
    co_return nullptr;
  }
}

}  // namespace qiguan::lobby
