#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/delivery/online.hpp"
#include "server/features/lobby/seekers.hpp"
#include "server/rpc/json_writer.hpp"

namespace qiguan::lobby {

inline constexpr std::string_view kOffline = "offline";

// What a user is doing, as anyone may know it.
struct Activity {
  User user;
  std::string_view doing = kOffline;
  std::string room_id;  // empty for none or a private room
};

void write_activity(rpc::JsonWriter& out, const Activity& activity);

// Who is online, and what each is doing. Tasks throw Unavailable.
class OnlineList {
 public:
  OnlineList(rooms::Rooms& rooms, delivery::Online& online, Seekers& seekers)
      : rooms_(rooms), online_(online), seekers_(seekers) {}

  Task<Page<Activity>> list(PageRequest page);
  // Adds `users` and `cursor`.
  Task<> write(rpc::JsonWriter& out, PageRequest page);
  Task<std::vector<Activity>> activities_of(std::vector<delivery::PresenceEntry> entries);

 private:
  rooms::Rooms& rooms_;
  delivery::Online& online_;
  Seekers& seekers_;
};

}  // namespace qiguan::lobby
