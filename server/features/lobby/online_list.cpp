#include "server/features/lobby/online_list.hpp"

#include <ranges>

#include "server/rpc/shapes.hpp"

namespace qiguan::lobby {

void write_activity(rpc::JsonWriter& out, const Activity& activity) {
  rpc::write_user(out, activity.user);
  out.field("activity", activity.doing).field("room_id", rpc::unless_empty(activity.room_id));
}

Task<Page<Activity>> OnlineList::list(PageRequest page) {
  Page<delivery::PresenceEntry> found = co_await online_.list(cluster::kOnlineRoster, std::move(page));
  Page<Activity> listed;
  listed.items = co_await activities_of(std::move(found.items));
  listed.next_cursor = std::move(found.next_cursor);
  co_return listed;
}

Task<> OnlineList::write(rpc::JsonWriter& out, PageRequest page) {
  const Page<Activity> found = co_await list(std::move(page));
  out.objects("users", found.items, [&](const Activity& activity) { write_activity(out, activity); });
  rpc::write_cursor(out, found.next_cursor);
}

Task<std::vector<Activity>> OnlineList::activities_of(std::vector<delivery::PresenceEntry> entries) {
  const auto room_id_of = [](const delivery::PresenceEntry& entry) {
    return entry.room_id.empty() ? entry.watched_room_id : entry.room_id;
  };
  std::vector<std::string> user_ids;
  std::map<std::string, rooms::RoomView> rooms;
  for (const delivery::PresenceEntry& entry : entries) {
    user_ids.push_back(entry.user.id);
    if (!room_id_of(entry).empty()) rooms[room_id_of(entry)];
  }
  const std::set<std::string> seeking = co_await seekers_.among(std::move(user_ids));
  const auto keys = std::views::keys(rooms);
  std::vector<std::string> room_ids(keys.begin(), keys.end());
  const std::vector<rooms::RoomView> existing = co_await rooms_.find_all(std::move(room_ids));
  for (const rooms::RoomView& room : existing) rooms[room->id] = room;

  std::vector<Activity> activities;
  activities.reserve(entries.size());
  for (const delivery::PresenceEntry& entry : entries) {
    const bool seeks = entry.room_id.empty() && seeking.contains(entry.user.id);
    const rooms::RoomView room = seeks ? nullptr : rooms[room_id_of(entry)];
    const char* activity = seeks ? "seeking" : entry.watched_room_id.empty() ? "idle" : "watching";
    if (!entry.room_id.empty())
      activity = room && room->status == rooms::Status::battle ? "playing" : "waiting";
    activities.push_back({entry.user, activity, room && !room->terms.is_private ? room->id : ""});
  }
  co_return activities;
}

}  // namespace qiguan::lobby
