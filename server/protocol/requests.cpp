#include "server/protocol/requests.hpp"

#include <algorithm>

#include "common/text/strings.hpp"
#include "server/accounts/names.hpp"
#include "server/accounts/secrets.hpp"

namespace qiguan::protocol::requests {

Task<> act(Call& call, std::string room_id, rooms::Action action) {
  rooms::Command command{call.user().id, std::move(action)};
  co_await call.hall.rooms.submit(std::move(room_id), std::move(command));
}

void hand_over(Call& call, const rooms::Room& room) {
  net::Connection* connection = call.session.connection();
  if (connection && room.seat_of(call.user().id)) connection->redactions().remove(room.id);
  call.reply.field("room", [&] { write_room(call.reply, room, call.hall.broadcaster.moment_of(room)); });
}

Task<> list_rooms(const Hall& hall, JsonWriter& out, Task<Page<rooms::RoomView>> listing) {
  const Page<rooms::RoomView> found = co_await std::move(listing);
  out.objects("rooms", found.items, [&](const rooms::RoomView& room) {
    write_listed_room(out, *room, hall.broadcaster.moment_of(*room));
  });
  write_cursor(out, found.next_cursor);
}

void reply_with_user(Call& call) {
  call.reply.field("user", [&] { write_user(call.reply, call.user()); });
}

Task<bool> is_admin(Call& call) {
  return is_admin(call, call.user());
}

Task<bool> is_admin(Call& call, User user) {
  try {
    if (!user.guest && call.hall.database.is_up()) co_return co_await call.hall.directory.is_admin(user.id);
  } catch (const Unavailable&) {
    // What they may do as a user need not fail for it.
  }
  co_return false;
}

moderation::Deed deed_of(const Call& call, std::string note) {
  return {call.user(), std::string(call.route->type), std::move(note)};
}

bool is_watching(const Call& call, const std::string& room_id) {
  const net::Connection* connection = call.session.connection();
  return connection && call.hall.gallery.room_watched_by(*connection) == room_id;
}

std::string read_remark(const Fields& fields, const char* name) {
  std::string text = fields.has(name) ? fields.text(name, net::kMaxMessageBytes) : "";
  return text.empty() ? text : chat::checked_text(std::move(text));
}

GuestRights read_guest_rights(const Fields& fields) {
  return {fields.flag("chat"), fields.flag("watch")};
}

std::string read_new_password(const Fields& fields) {
  std::string password = fields.text("password", net::kMaxMessageBytes);
  accounts::check_password(password);
  return password;
}

std::string read_email(const Fields& fields) {
  return accounts::checked_email(fields.text("email"));
}

std::string read_code(const Fields& fields) {
  std::string code = fields.text("code");
  if (code.size() != 6 || !std::ranges::all_of(code, text::is_digit))
    throw fields.must_be("code", "a string of 6 digits");
  return code;
}

}  // namespace qiguan::protocol::requests
