#include "server/features/watch/module.hpp"
#include "server/rpc/game_fields.hpp"

namespace qiguan::watch {
namespace {

Task<> list_battles(rpc::PageCoalescer& pages, play::RoomLists& lists, const play::Broadcaster& broadcaster,
                    Caller&, const PageRequest& page, JsonWriter& reply) {
  return pages.add_to(reply, "battles", page, [&lists, &broadcaster](JsonWriter& out, PageRequest asked) {
    return broadcaster.write_list(lists.battles(std::move(asked)), out);
  });
}

struct StartWatching {
  std::string id;
  delivery::Detail detail = delivery::Detail::full;
};

StartWatching parse_start_watching(const Fields& fields) {
  return {fields.text("room_id"),
          fields.flag_or_false("lean") ? delivery::Detail::lean : delivery::Detail::full};
}

Task<> start_watching(play::WatchIds& watch_ids, Admission& admission, const play::Broadcaster& broadcaster,
                      Caller& caller, const StartWatching& request, JsonWriter& reply) {
  const std::string room_id = co_await watch_ids.resolve(caller, request.id);
  const rooms::RoomView room = co_await admission.join(caller, room_id, request.detail);
  if (room) broadcaster.hand_over(*room, caller, reply);
}

Task<> stop_watching(play::WatchIds& watch_ids, Admission& admission, Caller& caller, const std::string& id,
                     JsonWriter&) {
  const std::string room_id = co_await watch_ids.resolve(caller, id);
  co_await admission.leave(caller, room_id);
}

Task<> give_watch_id(play::WatchIds& watch_ids, play::Seating& seating, Caller& caller, const std::string& id,
                     JsonWriter& reply) {
  std::string watch_id = co_await watch_ids.resolve(caller, id);
  const rooms::RoomView room = co_await seating.visit(caller.user().id, watch_id);
  if (room->terms.is_private) watch_id = co_await watch_ids.give_out(room->id);
  reply.field("watch_id", watch_id);
}

struct ListWatchers {
  std::string room_id;
  PageRequest page;
};

ListWatchers parse_list_watchers(const Fields& fields) {
  return {fields.text("room_id"), fields.page()};
}

Task<> write_watchers(rooms::Rooms& rooms, delivery::Online& online, std::string room_id, JsonWriter& out,
                      PageRequest page) {
  const Page<delivery::PresenceEntry> found = co_await online.list(delivery::watcher_roster(room_id), page);
  const rooms::RoomView room = co_await rooms.look(room_id);
  out.objects("users", found.items, [&](const delivery::PresenceEntry& watcher) {
    rpc::write_user(out, watcher.user);
    out.field("muted", room->has_muted(watcher.user.id));
  });
  rpc::write_cursor(out, found.next_cursor);
}

Task<> list_watchers(play::WatchIds& watch_ids, play::Seating& seating, rpc::PageCoalescer& pages,
                     rooms::Rooms& rooms, delivery::Online& online, Caller& caller,
                     const ListWatchers& request, JsonWriter& reply) {
  const std::string room_id = co_await watch_ids.resolve(caller, request.room_id);
  co_await seating.visit(caller.user().id, room_id);
  rpc::PageCoalescer::Read read = std::bind_front(write_watchers, std::ref(rooms), std::ref(online), room_id);
  co_await pages.add_to(reply, "watchers." + room_id, request.page, std::move(read));
}

struct MuteWatcher {
  std::string room_id;
  std::optional<std::string> user_id;
  bool muted = true;
};

MuteWatcher parse_mute(const Fields& fields) {
  return {fields.text("room_id"), fields.optional_text("user_id"), fields.flag("muted")};
}

Task<> mute_watcher(RoomModeration& moderation, Caller& caller, const MuteWatcher& request, JsonWriter&) {
  return moderation.mute(caller, request.room_id, request.user_id, request.muted);
}

struct KickWatcher {
  std::string room_id;
  std::string user_id;
};

KickWatcher parse_kick(const Fields& fields) {
  return {fields.text("room_id"), fields.text("user_id")};
}

Task<> kick_watcher(RoomModeration& moderation, Caller& caller, const KickWatcher& request, JsonWriter&) {
  return moderation.kick(caller, request.room_id, request.user_id);
}

struct RuleOnGuests {
  GuestRights rights;
  std::string room_id;
};

RuleOnGuests parse_guests(const Fields& fields) {
  return {rpc::read_guest_rights(fields), fields.text("room_id")};
}

Task<> rule_on_guests(RoomModeration& moderation, Caller& caller, const RuleOnGuests& request, JsonWriter&) {
  return moderation.set_guest_rights(caller, request.room_id, request.rights);
}

}  // namespace

void Module::install_routes(Registry& registry) {
  const auto room_id = rpc::text_field("room_id");
  registry.route({"watch.list", Access::user, Order::concurrent}, rpc::page_fields, list_battles, pages_,
                 play_.room_lists, play_.broadcaster);
  registry.route({"watch.join", Access::user}, parse_start_watching, start_watching, play_.watch_ids,
                 admission_, play_.broadcaster);
  registry.route({"watch.leave", Access::user}, room_id, stop_watching, play_.watch_ids, admission_);
  registry.route({"watch.link", Access::user, Order::concurrent}, room_id, give_watch_id, play_.watch_ids,
                 play_.seating);
  registry.route({"watch.users", Access::user, Order::concurrent}, parse_list_watchers, list_watchers,
                 play_.watch_ids, play_.seating, pages_, rooms_, delivery_.online);
  registry.route({"watch.mute", Access::user}, parse_mute, mute_watcher, room_moderation_);
  registry.route({"watch.kick", Access::user}, parse_kick, kick_watcher, room_moderation_);
  registry.route({"watch.guests", Access::user}, parse_guests, rule_on_guests, room_moderation_);
}

}  // namespace qiguan::watch
