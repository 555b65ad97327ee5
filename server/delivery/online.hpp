#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "server/base/affiliation.hpp"
#include "server/base/page.hpp"
#include "server/base/user.hpp"
#include "server/store/live_store.hpp"

namespace qiguan::delivery {

// What nodes share of a user who is connected to them.
struct PresenceEntry {
  User user;
  std::string room_id;  // where they sit
  std::string watched_room_id;
  std::set<std::string> blocked;
  std::vector<std::string> addresses;
  std::vector<std::string> nodes;  // filled in on reading
  Affiliation affiliation;
};

// Who is online, on whichever node. Tasks throw Unavailable.
class Online {
 public:
  explicit Online(store::LiveStore& live) : live_(live) {}

  Task<std::optional<PresenceEntry>> find(std::string user_id);
  // Those who are online, in the order asked for.
  Task<std::vector<PresenceEntry>> find_all(std::vector<std::string> user_ids);
  // The users of a roster.
  Task<Page<PresenceEntry>> list(std::string roster, PageRequest page);

 private:
  store::LiveStore& live_;
};

}  // namespace qiguan::delivery
