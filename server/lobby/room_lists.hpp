#pragma once

#include <string>

#include "server/base/page.hpp"
#include "server/lobby/gallery.hpp"
#include "server/rooms/rooms.hpp"

namespace qiguan::lobby {

// The public rooms of all nodes, with fresh counts of their watchers. Tasks throw Unavailable.
class RoomLists {
 public:
  RoomLists(store::LiveStore& live, rooms::Rooms& rooms, Gallery& gallery)
      : live_(live), rooms_(rooms), gallery_(gallery) {}

  Task<Page<rooms::RoomView>> battles(PageRequest page);
  // Of all games if `game` is empty.
  Task<Page<rooms::RoomView>> tables(const std::string& game, PageRequest page);

 private:
  Task<Page<rooms::RoomView>> listed(std::string list, rooms::Status status, PageRequest page);

  store::LiveStore& live_;
  rooms::Rooms& rooms_;
  Gallery& gallery_;
};

}  // namespace qiguan::lobby
