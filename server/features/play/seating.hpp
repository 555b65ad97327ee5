#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/base/async_mutex.hpp"
#include "server/cluster/locks.hpp"
#include "server/delivery/watchers.hpp"
#include "server/features/accounts/throttle.hpp"
#include "server/features/play/address_sanctions.hpp"
#include "server/features/play/blocks.hpp"
#include "server/features/play/room_ids.hpp"
#include "server/rooms/rooms.hpp"

namespace qiguan::play {

// Opens rooms and lets users into them. Tasks throw Refusal or Unavailable.
class Seating {
 public:
  static constexpr std::int64_t kOpeningsAMinute = 30;
  static constexpr std::int64_t kOpeningsOfAddressAMinute = 1200;

  Seating(Loop& loop, rooms::Rooms& rooms, cluster::Locks& locks, RoomIds& ids, delivery::Watchers& watchers,
          Blocks& blocks, AddressSanctions& sanctions, accounts::Throttle& throttle, bool limits_enabled)
      : loop_(loop),
        rooms_(rooms),
        locks_(locks),
        ids_(ids),
        watchers_(watchers),
        blocks_(blocks),
        sanctions_(sanctions),
        throttle_(throttle),
        limits_enabled_(limits_enabled) {}

  // Without a seat, by lot.
  Task<rooms::RoomView> create(User user, Terms terms, std::optional<int> seat);
  Task<rooms::RoomView> join(User user, std::string room_id);
  // A room, unless the user was kicked out of it, or its tournament delays it for them.
  Task<rooms::RoomView> visit(std::string user_id, std::string room_id, bool to_watch = false);
  // Throws Refusal for a new guest at the address of one who was kicked out of the room.
  Task<> require_address_not_kicked(rooms::RoomView room, std::string user_id) {
    return sanctions_.require_not_kicked(std::move(room), std::move(user_id));
  }

  // Not rated, if the clock is too fast for that. Every room opens under such terms.
  Terms as_played(Terms terms) const;
  // Counts a request that may open a room, and refuses one too many. Call it before a seat is given up.
  Task<> count_opening(std::string user_id);
  // Frees a user who lingers after a battle, and says where that was. Any other seat is a conflict.
  Task<std::string> make_free(std::string user_id);
  // `seating` is a Join or a SeatPair, of users who are free.
  Task<rooms::RoomView> open(Terms terms, rooms::Action seating);
  // For a room that is opened later.
  std::string reserve_room_id(bool is_private) { return ids_.next(is_private); }
  using ArbiterCheck = std::function<Task<bool>(std::string tournament_id, std::string user_id)>;
  void set_arbiter_check(ArbiterCheck is_arbiter) { is_arbiter_ = std::move(is_arbiter); }
  // One at a time, so that nobody gives up a seat for one that another is just taking.
  Task<std::vector<AsyncMutex::Guard>> lock_for_joining(std::string room_id);

 private:
  Task<> require_not_blocked(std::string user_id, std::string room_id);

  Loop& loop_;
  rooms::Rooms& rooms_;
  cluster::Locks& locks_;
  RoomIds& ids_;
  delivery::Watchers& watchers_;
  Blocks& blocks_;
  AddressSanctions& sanctions_;
  accounts::Throttle& throttle_;
  bool limits_enabled_;
  std::map<std::size_t, AsyncMutex> join_mutexes_;
  ArbiterCheck is_arbiter_;
};

int seat_by_lot();
// Throws Refusal for a guest who asks for rated play.
void require_account_if(bool rated, const User& user);

}  // namespace qiguan::play
