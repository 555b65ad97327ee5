#pragma once

#include "server/delivery/online.hpp"
#include "server/features/lobby/seekers.hpp"
#include "server/rpc/json_writer.hpp"

namespace qiguan::lobby {

// Who is online, and what each is doing.
class OnlineList {
 public:
  OnlineList(rooms::Rooms& rooms, delivery::Online& online, Seekers& seekers)
      : rooms_(rooms), online_(online), seekers_(seekers) {}

  // Adds `users` and `cursor`. Throws Unavailable.
  Task<> write(rpc::JsonWriter& out, PageRequest page);

 private:
  rooms::Rooms& rooms_;
  delivery::Online& online_;
  Seekers& seekers_;
};

}  // namespace qiguan::lobby
