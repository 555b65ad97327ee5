#include <ranges>

#include "server/protocol/game_fields.hpp"
#include "server/protocol/requests.hpp"

namespace qiguan::protocol::requests {
namespace {

Task<> list_online(const Hall& hall, JsonWriter& out, PageRequest page) {
  const Page<lobby::Sighting> found = co_await hall.online.list(cluster::kOnlineRoster, std::move(page));
  const auto room_id_of = [](const lobby::Sighting& seen) {
    return seen.room_id.empty() ? seen.watched_room_id : seen.room_id;
  };
  std::vector<std::string> user_ids;
  std::map<std::string, rooms::RoomView> rooms;
  for (const lobby::Sighting& seen : found.items) {
    user_ids.push_back(seen.user.id);
    if (!room_id_of(seen).empty()) rooms[room_id_of(seen)];
  }
  const std::set<std::string> seeking = co_await hall.seekers.among(std::move(user_ids));
  const auto keys = std::views::keys(rooms);
  std::vector<std::string> room_ids(keys.begin(), keys.end());
  const std::vector<rooms::RoomView> existing = co_await hall.rooms.find_all(std::move(room_ids));
  for (const rooms::RoomView& room : existing) rooms[room->id] = room;

  out.objects("users", found.items, [&](const lobby::Sighting& seen) {
    const bool seeks = seen.room_id.empty() && seeking.contains(seen.user.id);
    const rooms::RoomView room = seeks ? nullptr : rooms[room_id_of(seen)];
    const char* activity = seeks ? "seeking" : seen.watched_room_id.empty() ? "idle" : "watching";
    if (!seen.room_id.empty())
      activity = room && room->status == rooms::Status::battle ? "playing" : "waiting";
    const std::string shown_id = room && !room->terms.is_private ? room->id : "";
    write_user(out, seen.user);
    out.field("activity", activity).field("room_id", unless_empty(shown_id));
  });
  write_cursor(out, found.next_cursor);
}

Task<> send_invite(Call& call, std::string room_id, std::string user_id) {
  const lobby::Invite invite =
      co_await call.hall.invites.send(call.visitor->account, std::move(user_id), room_id);
  if (call.hall.site.limits_enabled) {
    const bool allowed = co_await call.hall.speech.take_invite_to(invite.to_id);
    if (!allowed)
      throw Refusal(Code::rate_limited, "That user gets too many invites just now; wait a moment.");
  }
  const rooms::RoomView room = co_await call.hall.rooms.look(room_id);
  JsonWriter out;
  out.field("type", "invite.received").field("room_id", room_id).field("invite_id", invite.id);
  out.field("from", [&] { write_user(out, call.user()); }).field("game", room->terms.game);
  out.field("expires_in_ms", call.hall.invites.lifetime_ms());
  call.hall.courier.send(invite.to_id, out.finish());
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
  call.hall.courier.send(invite.from_id, out.finish());
}

}  // namespace

Task<> lobby_tables(Call& call, const Fields& fields) {
  const std::string game(fields.has("game") ? read_game(fields).name : "");
  return call.hall.pages.add_to(call.reply, "tables." + game, fields.page(),
                                [&hall = call.hall, game](JsonWriter& out, PageRequest page) {
                                  return list_rooms(hall, out, hall.room_lists.tables(game, std::move(page)));
                                });
}

Task<> lobby_online(Call& call, const Fields& fields) {
  return call.hall.pages.add_to(call.reply, "online", fields.page(),
                                std::bind_front(list_online, std::cref(call.hall)));
}

Task<> match_join(Call& call, const Fields& fields) {
  return in_turn(
      [&call, terms = read_standard_terms(fields)] { return call.hall.seekers.join(call.user(), terms); });
}

Task<> match_leave(Call& call, const Fields&) {
  return in_turn([&call] { return call.hall.seekers.withdraw(call.user().id); });
}

Task<> invite_send(Call& call, const Fields& fields) {
  return send_invite(call, fields.text("room_id"), fields.text("user_id"));
}

Task<> invite_answer(Call& call, const Fields& fields) {
  return answer_invite(call, fields.text("invite_id"), fields.flag("accept"));
}

}  // namespace qiguan::protocol::requests
