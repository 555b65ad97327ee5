#pragma once

#include <string>
#include <vector>

#include "server/base/clock.hpp"
#include "server/lobby/presence.hpp"
#include "server/rooms/rooms.hpp"

namespace qiguan::lobby {

// A guest's identity is free, so a room's mute or kick also holds for the guests who are made afterwards at
// its target's addresses. Registered users and earlier guests there are left alone. The addresses are in the
// live store and not in the room; without that store, only the target is held.
class AddressSanctions {
 public:
  struct Target {
    std::string user_id;
    std::vector<std::string> addresses;
    std::string first_guest_id;  // ids sort by the time at which they were made
  };

  AddressSanctions(const Clock& clock, store::LiveStore& live, const rooms::Rooms& rooms,
                   const Presence& presence)
      : clock_(clock), live_(live), rooms_(rooms), presence_(presence) {}

  // Before the mute or kick, on which its target may disconnect.
  Task<Target> locate(std::string user_id);
  // Once the room has taken it.
  Task<> record(std::string room_id, Target target);

  // These are about a user who is connected here, and say only what they have inherited.
  Task<bool> is_muted(rooms::RoomView room, std::string user_id);
  // Throws Refusal.
  Task<> require_not_kicked(rooms::RoomView room, std::string user_id);

 private:
  Task<std::vector<std::string>> predecessors(std::string room_id, std::string user_id);

  const Clock& clock_;
  store::LiveStore& live_;
  const rooms::Rooms& rooms_;
  const Presence& presence_;
};

}  // namespace qiguan::lobby
