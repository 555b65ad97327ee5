#include "server/delivery/online.hpp"

#include "server/base/packing.hpp"
#include "server/cluster/roster.hpp"

namespace qiguan::delivery {

Task<std::optional<PresenceEntry>> Online::find(std::string user_id) {
  std::vector<std::string> ids(1, user_id);
  std::vector<PresenceEntry> found = co_await find_all(std::move(ids));
  if (found.empty()) co_return std::nullopt;
  co_return std::move(found[0]);
}

Task<std::vector<PresenceEntry>> Online::find_all(std::vector<std::string> user_ids) {
  const std::vector<store::RosterEntry> entries =
      co_await live_.roster_find(cluster::kOnlineRoster, std::move(user_ids));
  std::vector<PresenceEntry> found;
  for (const store::RosterEntry& entry : entries) {
    auto seen = packing::unpack<PresenceEntry>(entry.value);
    if (found.empty() || found.back().user.id != entry.key) {
      found.push_back(std::move(seen));
    } else {
      PresenceEntry& known = found.back();
      if (known.room_id.empty()) known.room_id = seen.room_id;
      if (known.watched_room_id.empty()) known.watched_room_id = seen.watched_room_id;
      known.addresses.insert(known.addresses.end(), seen.addresses.begin(), seen.addresses.end());
    }
    found.back().nodes.push_back(entry.node);
  }
  co_return found;
}

Task<Page<PresenceEntry>> Online::list(std::string roster, PageRequest page) {
  std::vector<std::string> user_ids =
      co_await live_.roster_keys(std::move(roster), page.cursor, page.limit + 1);
  Page<PresenceEntry> found;
  if (user_ids.size() > page.limit) {
    user_ids.pop_back();
    found.next_cursor = user_ids.back();
  }
  found.items = co_await find_all(std::move(user_ids));
  co_return found;
}

}  // namespace qiguan::delivery
