#include "server/features/play/seating.hpp"

#include "server/base/random.hpp"
#include "server/base/requester.hpp"
#include "server/features/play/watch_ids.hpp"
#include "server/features/ratings/guards.hpp"
#include "server/rooms/decide.hpp"

namespace qiguan::play {

int seat_by_lot() {
  return static_cast<int>(random_below(2));
}

void require_account_if(bool rated, const User& user) {
  if (rated && user.guest) throw rooms::account_needed();
}

Task<std::vector<AsyncMutex::Guard>> Seating::lock_for_joining(std::string room_id) {
  constexpr std::size_t kMutexes = 256;  // which all rooms share
  AsyncMutex& mutex =
      join_mutexes_.try_emplace(std::hash<std::string>()(room_id) % kMutexes, loop_).first->second;
  std::vector<AsyncMutex::Guard> guards;
  guards.push_back(co_await mutex.lock());
  guards.push_back(co_await locks_.take("door:" + room_id));
  co_return guards;
}

Task<rooms::RoomView> Seating::create(User user, Terms terms, std::optional<int> seat) {
  co_await count_opening(user.id);
  require_account_if(terms.rated, user);
  co_await make_free(user.id);
  rooms::Join join{std::move(user), seat ? *seat : seat_by_lot()};
  co_return co_await open(std::move(terms), std::move(join));
}

Task<rooms::RoomView> Seating::join(User user, std::string room_id) {
  if (is_watch_id(room_id)) throw Refusal(Code::forbidden, "That link is for watching only.", "watch_only");
  const auto guards = co_await lock_for_joining(room_id);
  co_await require_not_blocked(user.id, room_id);
  std::vector<std::string> ids(1, room_id);
  co_await watchers_.recount(std::move(ids));
  if (user.guest) {
    const rooms::RoomView table = co_await rooms_.find(room_id);
    co_await require_address_not_kicked(table, user.id);
  }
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

Task<> Seating::require_not_blocked(std::string user_id, std::string room_id) {
  const rooms::RoomView room = co_await rooms_.find(std::move(room_id));
  if (!room || room->seat_of(user_id)) co_return;
  const auto seats = room->seats;
  for (const auto& seat : seats) {
    if (!seat) continue;
    const bool blocked = co_await blocks_.has_blocked(seat->user.id, user_id);
    if (blocked) throw Refusal(Code::forbidden, "A player at this table does not play with you.", "blocked");
    const bool kept_apart = co_await blocks_.are_kept_apart(seat->user.id, user_id);
    if (kept_apart) throw kept_to_club();
  }
}

Task<rooms::RoomView> Seating::visit(std::string user_id, std::string room_id, bool to_watch) {
  std::vector<std::string> ids(1, room_id);
  if (!to_watch) co_await watchers_.recount(std::move(ids));
  Task<rooms::RoomView> finding = to_watch ? rooms_.follow(room_id) : rooms_.find(room_id);
  rooms::RoomView room = co_await std::move(finding);
  if (!room) throw rooms::no_such_room();
  if (room->is_banned(user_id, rooms_.time_in(*room))) throw rooms::kicked_out();
  if (room->fixture && room->fixture->is_delayed() && !room->seat_of(user_id)) {
    const bool admitted = co_await is_arbiter_(room->fixture->tournament_id, user_id);
    if (!admitted)
      throw Refusal(Code::forbidden, "Only arbiters see this board live; follow the tournament.", "delayed");
  }
  co_await require_address_not_kicked(room, user_id);
  co_return room;
}

Terms Seating::as_played(Terms terms) const {
  if (limits_enabled_ && ratings::is_too_fast_to_rate(terms.clock)) terms.rated = false;
  return terms;
}

Task<> Seating::count_opening(std::string user_id) {
  const Requester requester = co_await current_requester();
  try {
    // In this order, so that one greedy user can't use up what their address may have.
    const std::int64_t of_user = co_await throttle_.count("rooms:" + user_id, kMinuteMs);
    if (of_user > kOpeningsAMinute)
      throw Refusal(Code::rate_limited, "You have asked for too many tables; wait a minute.");
    const std::int64_t of_address =
        co_await throttle_.count("rooms from " + std::to_string(requester.address), kMinuteMs);
    if (of_address > kOpeningsOfAddressAMinute)
      throw Refusal(Code::rate_limited, "Too many tables were asked for from your address; wait a minute.");
  } catch (const Unavailable&) {
    // Opening a room waits out a short outage, and fails in a long one.
  }
}

Task<std::string> Seating::make_free(std::string user_id) {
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

Task<rooms::RoomView> Seating::open(Terms terms, rooms::Action seating) {
  std::string id = ids_.next(terms.is_private);
  return rooms_.open(std::move(id), as_played(std::move(terms)), std::move(seating));
}

}  // namespace qiguan::play
