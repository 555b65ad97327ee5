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
Task<Turnstile::Pass> Lobby::enter_door_of(const std::string& room_id) {
  return enter(std::to_string(std::hash<std::string>()(room_id) % 256));
}

Task<rooms::RoomView> Lobby::create(User user, Terms terms, std::optional<int> seat) {
  require_account_if(terms.rated, user);
  co_await make_free(user.id);
  rooms::Join join{std::move(user), seat ? *seat : seat_by_lot()};
  co_return co_await open(std::move(terms), std::move(join));
}

Task<rooms::RoomView> Lobby::join(User user, std::string room_id) {
  const Turnstile::Pass pass = co_await enter_door_of(room_id);
  const auto seat = co_await rooms_.seat_of(user.id);
  rooms::Command command{user.id, rooms::Join{user}};
  if (seat && *seat != room_id) {
    // Asked beforehand, because a refusal must not cost the user the seat that they have.
    const rooms::RoomView wanted = co_await rooms_.look(room_id);
    const rooms::Decision trial = decide(*wanted, command, rooms_.policy(), clock_.now_ms());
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

Task<rooms::RoomView> Lobby::visit(std::string user_id, std::string room_id) {
  rooms::RoomView room = co_await rooms_.look(std::move(room_id));
  if (room->is_banned(user_id, clock_.now_ms())) throw rooms::kicked_out();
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
  for (const std::string& entry : entries) {
    rooms::RoomView room = co_await rooms_.find(rooms::room_id_in(entry));
    if (room && room->status == status) found.items.push_back(std::move(room));
  }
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
  const std::vector<std::string> entries = co_await live_.listed(list, "", kTablesToTry);
  for (const std::string& entry : entries) {
    std::string room_id = rooms::room_id_in(entry);
    if (room_id == not_room_id) continue;
    rooms::RoomView room = co_await try_table(user, std::move(room_id));
    if (room) co_return room;
  }
  Terms terms = standard_terms(game, rated);
  rooms::Join join{std::move(user), seat_by_lot()};
  co_return co_await open(std::move(terms), std::move(join));
}

Task<rooms::RoomView> Lobby::try_table(User user, std::string room_id) {
  const Turnstile::Pass pass = co_await enter_door_of(room_id);
  const rooms::RoomView table = co_await rooms_.find(room_id);
  if (!table || presence_.either_blocks(user.id, table->host_id)) co_return nullptr;
  rooms::Command join{user.id, rooms::Join{.user = user, .only_if_waiting = true}};
  try {
    co_return co_await rooms_.submit(std::move(room_id), std::move(join));
  } catch (const Refusal& refusal) {
    if (refusal.code == Code::conflict) throw;  // seated meanwhile, from another tab
    co_return nullptr;
  }
}

}  // namespace qiguan::lobby
