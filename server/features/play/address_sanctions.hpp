#pragma once

#include <string>
#include <vector>

#include "server/base/clock.hpp"
#include "server/delivery/online.hpp"
#include "server/delivery/presence.hpp"
#include "server/rooms/rooms.hpp"

namespace qiguan::play {

// A guest's identity is free, so a room's mute or kick also holds for the guests who are made afterwards at
// its target's addresses. Registered users and earlier guests there are left alone. The addresses are in the
// live store and not in the room; without that store, only the target is held.
class AddressSanctions {
 public:
  AddressSanctions(const Clock& clock, store::LiveStore& live, const rooms::Rooms& rooms,
                   const delivery::Presence& presence, delivery::Online& online, bool enabled)
      : clock_(clock), live_(live), rooms_(rooms), presence_(presence), online_(online), enabled_(enabled) {}

  // Runs a task that mutes or kicks the user, and makes that hold for new guests at their addresses too.
  Task<> extend_to_new_guests(std::string room_id, std::string user_id, Task<> sanction);

  // These are about a user who is connected here, and say only what they have inherited.
  Task<bool> is_muted(rooms::RoomView room, std::string user_id);
  // Throws Refusal.
  Task<> require_not_kicked(rooms::RoomView room, std::string user_id);

 private:
  Task<std::vector<std::string>> predecessors(std::string room_id, std::string user_id);

  const Clock& clock_;
  store::LiveStore& live_;
  const rooms::Rooms& rooms_;
  const delivery::Presence& presence_;
  delivery::Online& online_;
  bool enabled_;
};

}  // namespace qiguan::play
