#include "server/lobby/lobby.hpp"

#include "common/catalog.hpp"
#include "server/base/random.hpp"
#include "server/rooms/decide.hpp"

namespace qiguan::lobby {

int seat_by_lot() {
  return static_cast<int>(random_below(2));
}

void require_account_if(bool rated, const User& user) {
  if (rated && user.guest) throw rooms::account_needed();
}

Terms standard_terms(const std::string& game, bool rated) {
  const game::Kind& kind = *game::kind_named(game);
  return {.game = game,
          .rule = std::string(kind.rules.front()),
          .start_fen = std::string(kind.standard_fen),
          .rated = rated};
}

Task<std::vector<Turnstile::Pass>> Lobby::enter_door_of(std::string room_id) {
  constexpr std::size_t kDoors = 256;  // which all rooms share
  Turnstile& door = doors_.try_emplace(std::hash<std::string>()(room_id) % kDoors, loop_).first->second;
  std::vector<Turnstile::Pass> passes;
  passes.push_back(co_await door.enter());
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

Task<rooms::RoomView> Lobby::visit(std::string user_id, std::string room_id, bool to_watch) {
  std::vector<std::string> ids(1, room_id);
  if (!to_watch) co_await gallery_.recount(std::move(ids));
  Task<rooms::RoomView> finding = to_watch ? rooms_.follow(room_id) : rooms_.find(room_id);
  rooms::RoomView room = co_await std::move(finding);
  if (!room) throw rooms::no_such_room();
  if (room->is_banned(user_id, rooms_.time_in(*room))) throw rooms::kicked_out();
  co_return room;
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

}  // namespace qiguan::lobby
