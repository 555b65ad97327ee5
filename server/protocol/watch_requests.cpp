#include "server/protocol/requests.hpp"

namespace qiguan::protocol::requests {
namespace {

Task<> start_watching(Call& call, std::string room_id) {
  const rooms::RoomView room = co_await call.hall.lobby.visit(call.user().id, room_id, true);
  net::Connection* connection = call.session.connection();
  if (!connection) co_return;
  if (room->seat_of(call.user().id)) {
    call.hall.gallery.remove(*connection);  // a player follows the room already
  } else if (call.user().guest && !(room->guests.watch && call.hall.moderation.guest_rights().watch)) {
    throw Refusal(Code::forbidden, "Guests may not watch here.", "account_needed");
  } else {
    call.hall.gallery.add(*connection, call.user().id, room_id);
    co_await call.hall.gallery.recount(room_id);  // they may be watching from another node too
  }
  const rooms::RoomView latest = call.hall.rooms.held(room_id);
  if (!latest) throw rooms::no_such_room();
  hand_over(call, *latest);
}

Task<> stop_watching(Call& call, std::string room_id) {
  co_await call.hall.rooms.look(room_id);
  if (is_watching(call, room_id)) call.hall.gallery.remove(*call.session.connection());
}

Task<> list_watchers(const Hall& hall, std::string room_id, JsonWriter& out, PageRequest page) {
  const Page<lobby::Sighting> found = co_await hall.online.list(lobby::watcher_roster(room_id), page);
  const rooms::RoomView room = co_await hall.rooms.look(room_id);
  out.objects("users", found.items, [&](const lobby::Sighting& watcher) {
    write_user(out, watcher.user);
    out.field("muted", room->has_muted(watcher.user.id));
  });
  write_cursor(out, found.next_cursor);
}

Task<> show_watchers(Call& call, std::string room_id, PageRequest page) {
  co_await call.hall.lobby.visit(call.user().id, room_id);
  SharedPages::Read read = std::bind_front(list_watchers, std::cref(call.hall), room_id);
  co_await call.hall.pages.add_to(call.reply, "watchers." + room_id, std::move(page), std::move(read));
}

// As a player if that will do; else as an admin, which goes into the audit log.
Task<> keep_order(Call& call, std::string room_id, rooms::Action action, std::string note,
                  std::string user_id = {}) {
  rooms::Command command{call.user().id, std::move(action)};
  std::exception_ptr refusal;
  try {
    co_await call.hall.rooms.submit(room_id, command);
    co_return;
  } catch (const Refusal&) {
    refusal = std::current_exception();
  }
  command.by_admin = co_await is_admin(call);
  if (!command.by_admin) std::rethrow_exception(refusal);
  const rooms::RoomView room = co_await call.hall.rooms.look(room_id);
  moderation::Deed deed = deed_of(call, std::move(note));
  if (!user_id.empty()) deed.users.push_back({std::move(user_id)});
  Task<rooms::RoomView> ruling = call.hall.rooms.submit(room_id, command);
  co_await call.hall.moderation.record_and_run(std::move(deed), moderation::target_of(*room),
                                               std::move(ruling));
}

Task<> spare_admin(Call& call, std::string user_id) {
  const store::Account target = co_await call.hall.directory.get(std::move(user_id));
  const bool admin = co_await is_admin(call, target.user);
  if (admin) throw Refusal(Code::forbidden, "That user is an admin.", "is_admin");
}

Task<> mute_watcher(Call& call, std::string room_id, std::optional<std::string> user_id, bool muted) {
  co_await call.hall.rooms.look(room_id);
  if (user_id && (muted || user_id->empty())) co_await spare_admin(call, *user_id);
  rooms::Mute mute{user_id.value_or(""), muted};
  std::string note = (muted ? "muted " : "unmuted ") + user_id.value_or("everyone");
  Task<> ruling = keep_order(call, room_id, std::move(mute), std::move(note), user_id.value_or(""));
  if (user_id && muted) {
    co_await with_new_guests(call, std::move(room_id), *user_id, std::move(ruling));
  } else {
    co_await std::move(ruling);
  }
}

Task<> kick_watcher(Call& call, std::string room_id, std::string user_id) {
  co_await call.hall.rooms.look(room_id);
  co_await spare_admin(call, user_id);
  rooms::KickWatcher kick{user_id};
  Task<> ruling = keep_order(call, room_id, std::move(kick), "kicked " + user_id, user_id);
  co_await with_new_guests(call, std::move(room_id), std::move(user_id), std::move(ruling));
}

}  // namespace

Task<> with_new_guests(Call& call, std::string room_id, std::string user_id, Task<> sanction) {
  lobby::AddressSanctions& sanctions = call.hall.gallery.sanctions();
  lobby::AddressSanctions::Target target;
  if (call.hall.site.limits_enabled) target = co_await sanctions.locate(std::move(user_id));
  co_await std::move(sanction);
  co_await sanctions.record(std::move(room_id), std::move(target));
}

Task<> watch_list(Call& call, const Fields& fields) {
  return call.hall.pages.add_to(call.reply, "battles", fields.page(),
                                [&hall = call.hall](JsonWriter& out, PageRequest page) {
                                  return list_rooms(hall, out, hall.room_lists.battles(std::move(page)));
                                });
}

Task<> watch_join(Call& call, const Fields& fields) {
  return start_watching(call, fields.text("room_id"));
}

Task<> watch_leave(Call& call, const Fields& fields) {
  return stop_watching(call, fields.text("room_id"));
}

Task<> watch_users(Call& call, const Fields& fields) {
  return show_watchers(call, fields.text("room_id"), fields.page());
}

Task<> watch_mute(Call& call, const Fields& fields) {
  return mute_watcher(call, fields.text("room_id"),
                      fields.has("user_id") ? std::optional(fields.text("user_id")) : std::nullopt,
                      fields.flag("muted"));
}

Task<> watch_kick(Call& call, const Fields& fields) {
  return kick_watcher(call, fields.text("room_id"), fields.text("user_id"));
}

Task<> watch_guests(Call& call, const Fields& fields) {
  const GuestRights rights = read_guest_rights(fields);
  return keep_order(call, fields.text("room_id"), rooms::SetGuestRights{rights},
                    moderation::describe(rights));
}

}  // namespace qiguan::protocol::requests
