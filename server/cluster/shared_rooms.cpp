#include "server/cluster/shared_rooms.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <spdlog/spdlog.h>

#include "server/base/delay.hpp"
#include "server/cluster/upgrade_gate.hpp"

namespace qiguan::cluster {
namespace {

using rooms::NotTaken;
using rooms::Room;
using rooms::RoomView;

constexpr Ms kTryAgainMs = 25;
constexpr Ms kMsPerWaiter = 2;  // of all that wait together
// News of a new owner comes by itself; the store is asked only in case it was lost.
constexpr int kTriesPerReload = 20;
// Long enough for a store that has only lost its data or a connection.
constexpr Ms kPatienceWithOutageMs = 300;

bool is_repeatable(const rooms::Command& command) {
  return std::holds_alternative<rooms::Move>(command.action) ||
         std::holds_alternative<rooms::CatchUp>(command.action);
}

// The event is stored and applied, so the room and the other listeners go on whatever one of them makes of
// it.
template <class Tell>
void tell_safely(const Room& room, Tell tell) {
  try {
    tell();
  } catch (const std::exception& error) {
    // Only its start, as a private room's id is its key.
    spdlog::error("A listener of room {}… failed at seq {}: {}", room.id.substr(0, 6), room.seq,
                  error.what());
  }
}

}  // namespace

SharedRooms::SharedRooms(Loop& loop, Clock& clock, store::LiveStore& live, Bus& bus, Membership& membership,
                         Options options)
    : loop_(loop),
      clock_(clock),
      live_(live),
      membership_(membership),
      options_(std::move(options)),
      owned_(
          loop, clock, live, bus, membership,
          {.policy = options_.policy,
           .is_here = options_.is_here,
           .on_event = [this](const Room& room, const rooms::Event& event) { on_owned_event(room, event); },
           .on_given_up =
               [this](const Room& room) {
                 if (has_members(room)) mirrors_.keep(room);
               }}),
      mirrors_(loop, clock, live, bus, membership,
               {.on_event = [this](const Room& room,
                                   const rooms::Event& event) { tell_node_listeners(room, event); },
                .on_replaced = [this](const Room* before, const Room& room) { resync(before, room); },
                .has_members = [this](const Room& room) { return has_members(room); },
                .is_store_whole = [this] { return is_store_whole(); }}),
      forwarder_(loop, clock, bus, membership, owned_) {}

Task<RoomView> SharedRooms::open(std::string room_id, Terms terms, rooms::Action seating) {
  if (is_full())
    throw Refusal(Code::unavailable, "The server has as many rooms as it may.", "too_many_rooms");
  require_understood(capabilities_needed(terms));
  require_understood(capabilities_needed(rooms::Command{"", seating}));
  for (const Ms began = clock_.now_ms(); is_paused() && !has_waited_enough(began);)
    co_await wait_to_try_again("");
  co_return co_await owned_.open(std::move(room_id), std::move(terms), std::move(seating));
}

// A command waits out a change of owner. One whose outcome is unknown is given again only if that is
// harmless.
Task<RoomView> SharedRooms::submit(std::string room_id, rooms::Command command) {
  require_understood(capabilities_needed(command));
  const Ms began = clock_.now_ms();
  const RoomView seen = held(room_id);
  const std::optional<std::int64_t> seen_seq = seen ? std::optional(seen->seq) : std::nullopt;
  std::int64_t epoch = seen ? seen->epoch : 0;
  for (int tries = 1;; ++tries) {
    try {
      if (owned_.contains(room_id)) co_return co_await owned_.submit(room_id, command);
      co_return co_await send_to_owner(room_id, command, tries % kTriesPerReload == 0);
    } catch (const NotTaken&) {
      if (has_waited_enough(began)) throw;
    } catch (const Unavailable&) {
      if (!is_repeatable(command) || has_waited_enough(began)) throw;
      // Or a move that was played and taken back meanwhile would be played again.
      if (auto* move = std::get_if<rooms::Move>(&command.action); move && !move->after_seq)
        move->after_seq = seen_seq;
    }
    const RoomView room = held(room_id);
    const bool has_new_owner = room && std::exchange(epoch, room->epoch) != room->epoch;
    if (!has_new_owner) co_await wait_to_try_again(room_id);
  }
}

Task<RoomView> SharedRooms::send_to_owner(const std::string& room_id, const rooms::Command& command,
                                          bool reload) {
  if (!membership_.is_up()) throw NotTaken("the live store is down");
  if (reload || !mirrors_.view(room_id)) co_await mirrors_.load(room_id);
  if (owned_.contains(room_id)) throw NotTaken("the room has moved here");
  const RoomView room = mirrors_.view(room_id);
  if (!room) throw rooms::no_such_room();
  mirrors_.touch(room_id);
  if (!membership_.has_peer(room->owner)) throw NotTaken("the room has no owner");

  const std::int64_t seq = co_await forwarder_.forward(room->owner, room_id, command);
  if (room->seq < seq && !owned_.contains(room_id)) co_await store::if_possible(mirrors_.load(room_id));
  RoomView latest = held(room_id);
  if (!latest) latest = room;
  if (latest->seq < seq) throw Unavailable("the news of a command has not arrived");
  co_return latest;
}

// The more are waiting the longer each does, or their tries would take the time that ends the wait.
Task<> SharedRooms::wait_to_try_again(std::string room_id) {
  std::optional<Alarm> alarm;
  auto place = waiting_.end();
  co_await suspend<>([&](Resume<> resume) {
    alarm.emplace(clock_, [resume = std::move(resume)] { resume(nullptr, {}); });
    place = waiting_.emplace(std::move(room_id), &*alarm);
    alarm->set_in(std::clamp(std::ssize(waiting_) * kMsPerWaiter, kTryAgainMs, kSecondMs));
  });
  waiting_.erase(place);
}

bool SharedRooms::has_waited_enough(Ms since) const {
  const Ms patience = membership_.is_up() ? 2 * membership_.lease_ms() : kPatienceWithOutageMs;
  return membership_.has_left() || clock_.now_ms() - since >= patience;
}

Task<RoomView> SharedRooms::find(std::string room_id) {
  if (room_id.empty()) co_return nullptr;
  // So that what was acknowledged on another node shows here.
  if (mirrors_.view(room_id) && membership_.is_up())
    co_await store::if_possible(live_.subscriptions().catch_up());
  if (RoomView room = held(room_id)) co_return room;
  std::vector<std::string> ids(1, room_id);
  const std::vector<store::StoredRoom> stored = co_await live_.peek(std::move(ids));
  if (RoomView room = held(room_id)) co_return room;
  if (!stored.empty() && !stored[0].doubtful) co_return std::make_shared<const Room>(room_from(stored[0]));
  if (!is_store_whole()) throw Unavailable("the room may have been lost for now");
  co_return nullptr;
}

Task<RoomView> SharedRooms::follow(std::string room_id) {
  for (const Ms began = clock_.now_ms(); !held(room_id);) {
    try {
      if (owned_.contains(room_id)) throw NotTaken("the room is on its way here");
      co_await mirrors_.load(room_id);
      if (!owned_.contains(room_id)) co_return held(room_id);
    } catch (const NotTaken&) {
      if (has_waited_enough(began)) throw;
    }
    if (!held(room_id)) co_await wait_to_try_again(room_id);
  }
  mirrors_.touch(room_id);
  if (mirrors_.view(room_id) && membership_.is_up())
    co_await store::if_possible(live_.subscriptions().catch_up());
  co_return held(room_id);
}

Task<std::vector<RoomView>> SharedRooms::find_all(std::vector<std::string> room_ids) {
  std::vector<std::string> elsewhere;
  std::ranges::copy_if(room_ids, std::back_inserter(elsewhere),
                       [this](const std::string& id) { return !held(id); });
  std::map<std::string, RoomView> read;
  if (!elsewhere.empty()) {
    const std::vector<store::StoredRoom> stored = co_await live_.peek(std::move(elsewhere));
    for (const store::StoredRoom& room : stored) {
      if (!read.empty()) co_await next_turn(loop_);  // reading a room replays all its moves
      try {
        if (!room.doubtful) read[room.id] = std::make_shared<const Room>(room_from(room));
      } catch (const Unavailable& error) {
        spdlog::debug("A list leaves out a room: {}", error.what());  // a newer version may have written it
      }
    }
  }
  std::vector<RoomView> found;
  for (const std::string& id : room_ids) {
    RoomView room = held(id);
    if (!room) room = read[id];
    if (room) found.push_back(std::move(room));
  }
  co_return found;
}

RoomView SharedRooms::held(const std::string& room_id) const {
  RoomView room = owned_.view(room_id);
  return room ? room : mirrors_.view(room_id);
}

Task<std::optional<std::string>> SharedRooms::seat_of(std::string user_id) {
  // A room's owner knows better than a store that may just have been wiped.
  if (const std::string* room_id = owned_.seat_of(user_id)) co_return *room_id;
  if (const std::string* room_id = mirrors_.seat_of(user_id); room_id && !is_store_whole())
    co_return *room_id;
  for (const Ms began = clock_.now_ms(); is_paused() && !has_waited_enough(began);)
    co_await wait_to_try_again("");
  co_return co_await live_.seat_of(std::move(user_id));
}

void SharedRooms::on_presence_changed(const std::string& user_id) {
  owned_.on_presence_changed(user_id);
  if (const std::string* room_id = mirrors_.seat_of(user_id)) spawn(loop_, report_presence(*room_id));
}

Task<> SharedRooms::report_presence(std::string room_id) {
  rooms::Command catch_up{"", rooms::CatchUp{}};
  try {
    co_await submit(std::move(room_id), std::move(catch_up));
  } catch (const std::exception&) {
    co_return;  // the owner finds out by itself, later
  }
}

Ms SharedRooms::time_in(const Room& room) const {
  if (room.owner == membership_.node()) return owned_.time_in(room);
  const std::optional<Ms> there = membership_.is_up() ? membership_.time_on(room.owner) : std::nullopt;
  return std::max(room.changed_at, there.value_or(room.changed_at));
}

// Any node may come to mirror or own any room.
void SharedRooms::require_understood(const std::vector<std::string>& capabilities) const {
  require_of_all_nodes(membership_, capabilities);
}

bool SharedRooms::has_members(const Room& room) const {
  return options_.is_watched_here(room.id) || std::ranges::any_of(room.seats, [this](const auto& seat) {
           return seat && options_.is_here(seat->user.id);
         });
}

void SharedRooms::on_owned_event(const Room& room, const rooms::Event& event) {
  if (const auto* resumed = std::get_if<rooms::Resumed>(&event); resumed && resumed->by_new_owner)
    tell_of_lost_seats(mirrors_.take(room.id).get(), room);
  tell_node_listeners(room, event);
  for (rooms::Listener* listener : owner_listeners_)
    tell_safely(room, [&] { listener->on_event(room, event); });
}

void SharedRooms::tell_node_listeners(const Room& room, const rooms::Event& event) {
  if (std::holds_alternative<rooms::Resumed>(event)) wake_waiters_of(room.id);  // its clock runs again
  for (rooms::Listener* listener : node_listeners_)
    tell_safely(room, [&] { listener->on_event(room, event); });
}

void SharedRooms::resync(const Room* before, const Room& room) {
  tell_of_lost_seats(before, room);
  wake_waiters_of(room.id);
  for (rooms::Listener* listener : node_listeners_) tell_safely(room, [&] { listener->on_resync(room); });
}

void SharedRooms::wake_waiters_of(const std::string& room_id) {
  for (auto [waiter, end] = waiting_.equal_range(room_id); waiter != end; ++waiter) waiter->second->set_in(0);
}

void SharedRooms::tell_of_lost_seats(const Room* before, const Room& room) {
  if (!before) return;
  for (const auto& seat : before->seats) {
    if (seat && !room.seat_of(seat->user.id))
      tell_safely(room, [&] { tell_missed_leave_(room, seat->user.id); });
  }
}

}  // namespace qiguan::cluster
