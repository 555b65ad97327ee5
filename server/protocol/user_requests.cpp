#include "server/protocol/requests.hpp"
#include "server/rooms/decide.hpp"

namespace qiguan::protocol::requests {
namespace {

constexpr int protocol_version = 1;

void reply_with_user(Call& call) {
  call.reply.field("user", [&] { write_user(call.reply, call.user()); });
}

Task<> tell_seqs(Call& call) {
  std::vector<rooms::RoomView> followed;
  if (call.session.user() && call.session.connection()) {
    const std::string watched_id = call.hall.gallery.room_watched_by(*call.session.connection());
    const std::string seat_id = call.hall.presence.room_of(call.user().id);
    followed.push_back(co_await call.hall.rooms.find(watched_id));
    followed.push_back(co_await call.hall.rooms.find(seat_id));
  }
  call.reply.field("protocol", protocol_version).field("version", QIGUAN_VERSION).field("seqs", [&] {
    for (const rooms::RoomView& room : followed) {
      if (room) call.reply.field(room->id, room->seq);
    }
  });
}

Task<> log_in_guest(Call& call, std::optional<std::string> name) {
  const accounts::Credentials guest = co_await call.hall.accounts.new_guest(std::move(name));
  call.session.log_in(guest.user);
  reply_with_user(call);
  call.reply.field("token", guest.token);
}

// The room as it is once it has taken note of the user's return.
Task<rooms::RoomView> return_to(Call& call, std::string room_id) {
  try {
    rooms::Command catch_up{call.user().id, rooms::CatchUp{}};
    co_return co_await call.hall.rooms.submit(room_id, std::move(catch_up));
  } catch (const std::exception&) {
    // It is paused, which need not keep the user from seeing it, or gone.
  }
  co_return co_await call.hall.rooms.find(std::move(room_id));
}

Task<> log_in_again(Call& call, std::string token) {
  const User user = co_await call.hall.accounts.resume(std::move(token));
  const auto seat = co_await call.hall.rooms.seat_of(user.id);
  call.session.log_in(user);
  reply_with_user(call);
  rooms::RoomView room;
  if (seat) room = co_await return_to(call, *seat);
  if (!room || !room->seat_of(user.id)) {
    call.reply.field("room", nullptr);
    co_return;
  }
  call.hall.presence.set_room(user.id, room->id);
  hand_over(call, *room);
}

Task<> change_name(Call& call, std::string name) {
  const auto seat = co_await call.hall.rooms.seat_of(call.user().id);
  if (seat) throw rooms::already_seated();
  User renamed = call.user();
  renamed.name = std::move(name);
  co_await call.hall.accounts.rename(renamed);
  *call.session.user() = renamed;
  reply_with_user(call);
}

}  // namespace

Task<> ping(Call& call, const Fields&) {
  return tell_seqs(call);
}

Task<> auth_guest(Call& call, const Fields& fields) {
  if (!fields.has("name")) return log_in_guest(call, std::nullopt);
  return log_in_guest(call, accounts::checked_name(fields.text("name", net::max_message_bytes)));
}

Task<> auth_resume(Call& call, const Fields& fields) {
  return log_in_again(call, fields.text("token"));
}

Task<> user_rename(Call& call, const Fields& fields) {
  return change_name(call, accounts::checked_name(fields.text("name", net::max_message_bytes)));
}

}  // namespace qiguan::protocol::requests
