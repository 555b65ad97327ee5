#include "server/protocol/game_fields.hpp"
#include "server/protocol/requests.hpp"

namespace qiguan::protocol::requests {
namespace {

struct Doing {
  User user;
  std::string_view activity;
  std::string room_id;
};

Doing doing_of(const Hall& hall, const lobby::Visitor& visitor) {
  const User& user = visitor.account.user;
  if (!visitor.room_id.empty()) return {user, "waiting", visitor.room_id};
  if (hall.matches.is_seeking(user.id)) return {user, "seeking"};
  for (const lobby::Link& link : visitor.links) {
    if (std::string room_id = hall.gallery.room_watched_by(*link.connection); !room_id.empty())
      return {user, "watching", room_id};
  }
  return {user, "idle"};
}

Task<> list_online(Call& call, PageRequest page) {
  const Page<const lobby::Visitor*> found = call.hall.presence.list(page);
  std::vector<Doing> doings;
  doings.reserve(found.items.size());
  for (const lobby::Visitor* visitor : found.items) doings.push_back(doing_of(call.hall, *visitor));
  for (Doing& doing : doings) {
    const rooms::RoomView room = co_await call.hall.rooms.find(doing.room_id);
    if (room && room->status == rooms::Status::battle && room->seat_of(doing.user.id))
      doing.activity = "playing";
    if (!room || room->terms.is_private) doing.room_id.clear();
  }
  call.reply.objects("users", doings, [&](const Doing& doing) {
    write_user(call.reply, doing.user);
    call.reply.field("activity", doing.activity).field("room_id", unless_empty(doing.room_id));
  });
  write_cursor(call.reply, found.next_cursor);
}

Task<> leave_queue(Call& call) {
  call.hall.matches.leave(call.user().id);
  co_return;
}

Task<> send_invite(Call& call, std::string room_id, std::string user_id) {
  const lobby::Invite invite = co_await call.hall.invites.send(call.user().id, std::move(user_id), room_id);
  const rooms::RoomView room = co_await call.hall.rooms.look(room_id);
  JsonWriter out;
  out.field("type", "invite.received").field("room_id", room_id).field("invite_id", invite.id);
  out.field("from", [&] { write_user(out, call.user()); }).field("game", room->terms.game);
  out.field("expires_in_ms", invite.expires_at - call.hall.clock.now_ms());
  call.hall.presence.send(invite.to_id, net::text_frame(out.finish()));
  call.reply.field("invite_id", invite.id);
}

Task<> answer_invite(Call& call, std::string invite_id, bool accept) {
  const lobby::Invite invite = co_await call.hall.invites.find_open(std::move(invite_id), call.user().id);
  if (accept) {
    const rooms::RoomView room = co_await call.hall.invites.accept(invite, call.user());
    hand_over(call, *room);
  } else {
    co_await call.hall.invites.decline(invite);
  }
  JsonWriter out;
  out.field("type", "invite.answered").field("room_id", invite.room_id).field("invite_id", invite.id);
  out.field("user", [&] { write_user(out, call.user()); }).field("accepted", accept);
  call.hall.presence.send(invite.from_id, net::text_frame(out.finish()));
}

}  // namespace

Task<> lobby_tables(Call& call, const Fields& fields) {
  return list_rooms(call, call.hall.lobby.tables(
                              std::string(fields.has("game") ? read_game(fields).name : ""), fields.page()));
}

Task<> lobby_online(Call& call, const Fields& fields) {
  return list_online(call, fields.page());
}

Task<> match_join(Call& call, const Fields& fields) {
  Terms terms = lobby::standard_terms(std::string(read_game(fields).name), fields.flag_or_false("rated"));
  terms.clock = read_clock(fields);
  return in_turn([&call, terms] { return call.hall.matches.join(call.user(), terms); });
}

Task<> match_leave(Call& call, const Fields&) {
  return leave_queue(call);
}

Task<> invite_send(Call& call, const Fields& fields) {
  return send_invite(call, fields.text("room_id"), fields.text("user_id"));
}

Task<> invite_answer(Call& call, const Fields& fields) {
  return answer_invite(call, fields.text("invite_id"), fields.flag("accept"));
}

}  // namespace qiguan::protocol::requests
