#pragma once

#include <string>
#include <string_view>

#include "server/rooms/rooms.hpp"
#include "server/rpc/caller.hpp"
#include "server/store/live_store.hpp"

namespace qiguan::play {

// A private room's id lets its holder take a seat. Its watch id, a hash of the same length, only lets them
// watch. Tasks throw Refusal or Unavailable.
class WatchIds {
 public:
  static constexpr Ms kLifetimeMs = 7 * kDayMs;  // from when it was last given out

  WatchIds(store::LiveStore& live, rooms::Rooms& rooms) : live_(live), rooms_(rooms) {}

  Task<std::string> give_out(std::string room_id);
  // The room's own id, for either kind. A connection that names a room by its watch id is from then on sent
  // that wherever others get the room's own.
  Task<std::string> resolve(const rpc::Caller& caller, std::string id);

 private:
  store::LiveStore& live_;
  rooms::Rooms& rooms_;
};

bool is_watch_id(std::string_view id);

}  // namespace qiguan::play
