#pragma once

#include <string>
#include <string_view>

#include "server/store/live_store.hpp"

namespace qiguan::lobby {

// A private room's id lets its holder take a seat. Its watch id, a hash of the same length, only lets them
// watch. Tasks throw Refusal or Unavailable.
class WatchIds {
 public:
  static constexpr Ms kLifetimeMs = 7 * kDayMs;  // from when it was last given out

  explicit WatchIds(store::LiveStore& live) : live_(live) {}

  Task<std::string> give_out(std::string room_id);
  Task<std::string> room_id_of(std::string watch_id);

 private:
  store::LiveStore& live_;
};

bool is_watch_id(std::string_view id);

}  // namespace qiguan::lobby
