#include "server/protocol/requests.hpp"

namespace qiguan::protocol::requests {
namespace {

bool is_watching(const Call& call, const std::string& room_id) {
  const net::Connection* connection = call.session.connection();
  return connection && call.hall.gallery.room_watched_by(*connection) == room_id;
}

Task<> list_battles(Call& call, PageRequest page) {
  const Page<rooms::RoomView> found = co_await call.hall.lobby.battles(std::move(page));
  call.reply.objects("rooms", found.items, [&](const rooms::RoomView& room) {
    write_listed_room(call.reply, *room, call.hall.broadcaster.moment_of(*room));
  });
  write_cursor(call.reply, found.next_cursor);
}

Task<> start_watching(Call& call, std::string room_id) {
  const rooms::RoomView room = co_await call.hall.lobby.visit(call.user().id, room_id);
  net::Connection* connection = call.session.connection();
  if (!connection) co_return;
  if (room->seat_of(call.user().id)) {
    call.hall.gallery.remove(*connection);  // a player follows the room already
  } else {
    call.hall.gallery.add(*connection, call.user().id, room_id);
  }
  hand_over(call, *room);
}

Task<> stop_watching(Call& call, std::string room_id) {
  co_await call.hall.rooms.look(room_id);
  if (is_watching(call, room_id)) call.hall.gallery.remove(*call.session.connection());
}

Task<> say(Call& call, std::string room_id, std::string text) {
  const rooms::RoomView room = co_await call.hall.rooms.look(room_id);
  call.hall.broadcaster.send_chat(
      *room, chat::compose(*room, call.user(), is_watching(call, room_id), std::move(text)));
}

}  // namespace

Task<> watch_list(Call& call, const Fields& fields) {
  return list_battles(call, fields.page());
}

Task<> watch_join(Call& call, const Fields& fields) {
  return start_watching(call, fields.text("room_id"));
}

Task<> watch_leave(Call& call, const Fields& fields) {
  return stop_watching(call, fields.text("room_id"));
}

Task<> chat_send(Call& call, const Fields& fields) {
  std::string text = fields.text("text", net::max_message_bytes);
  chat::check_text(text);
  return say(call, fields.text("room_id"), std::move(text));
}

}  // namespace qiguan::protocol::requests
