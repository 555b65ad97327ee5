#include "server/protocol/game_fields.hpp"
#include "server/protocol/requests.hpp"

namespace qiguan::protocol::requests {
namespace {

// `ask` is called when the request's turn comes, as only then is it known who is logged in.
template <class Ask>
Task<> reply_with_room(Call& call, Ask ask) {
  const rooms::RoomView room = co_await ask(call.hall, call.user());
  hand_over(call, *room);
}

Task<> kick_player(Call& call, std::string room_id, std::string user_id) {
  rooms::Action kick = rooms::Kick{user_id};
  return with_new_guests(call, room_id, std::move(user_id), act(call, room_id, std::move(kick)));
}

}  // namespace

Task<> room_create(Call& call, const Fields& fields) {
  return reply_with_room(
      call, [terms = read_terms(fields), seat = fields.optional_integer("seat", 0, 1)](
                const Hall& hall, const User& user) { return hall.lobby.create(user, terms, seat); });
}

Task<> room_join(Call& call, const Fields& fields) {
  return reply_with_room(call, [id = fields.text("room_id")](const Hall& hall, const User& user) {
    return hall.lobby.join(user, id);
  });
}

Task<> room_get(Call& call, const Fields& fields) {
  return reply_with_room(call, [id = fields.text("room_id")](const Hall& hall, const User& user) {
    return hall.lobby.visit(user.id, id);
  });
}

Task<> room_quick(Call& call, const Fields& fields) {
  return reply_with_room(
      call, [terms = read_standard_terms(fields), any_clock = !fields.has("clock")](
                const Hall& hall, const User& user) { return hall.quick_join.join(user, terms, any_clock); });
}

Task<> room_switch(Call& call, const Fields& fields) {
  return reply_with_room(call, [id = fields.text("room_id")](const Hall& hall, const User& user) {
    return hall.quick_join.switch_table(user, id);
  });
}

Task<> room_ready(Call& call, const Fields& fields) {
  return act(call, fields.text("room_id"), rooms::SetReady{fields.flag("ready")});
}

Task<> room_leave(Call& call, const Fields& fields) {
  return act(call, fields.text("room_id"), rooms::Leave{});
}

Task<> room_kick(Call& call, const Fields& fields) {
  return kick_player(call, fields.text("room_id"), fields.text("user_id"));
}

}  // namespace qiguan::protocol::requests
