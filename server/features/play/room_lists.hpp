#pragma once

#include <string>

#include "server/base/page.hpp"
#include "server/delivery/watchers.hpp"
#include "server/rooms/rooms.hpp"

namespace qiguan::play {

// The public rooms of all nodes, with fresh counts of their watchers. Tasks throw Unavailable.
class RoomLists {
 public:
  RoomLists(store::LiveStore& live, rooms::Rooms& rooms, delivery::Watchers& watchers)
      : live_(live), rooms_(rooms), watchers_(watchers) {}

  Task<Page<rooms::RoomView>> battles(PageRequest page);
  // Of all games if `game` is empty.
  Task<Page<rooms::RoomView>> tables(const std::string& game, PageRequest page);
  // For admins, with the private tables that one of them opened.
  Task<Page<rooms::RoomView>> unstarted(PageRequest page);

 private:
  using Belongs = bool (*)(const rooms::Room&);
  Task<Page<rooms::RoomView>> listed(std::string list, Belongs belongs, PageRequest page);

  store::LiveStore& live_;
  rooms::Rooms& rooms_;
  delivery::Watchers& watchers_;
};

}  // namespace qiguan::play
