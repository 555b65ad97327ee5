#include "server/protocol/broadcaster.hpp"

#include "server/base/overloaded.hpp"

namespace qiguan::protocol {
namespace {

net::Frame removal(const std::string& room_id, std::string_view reason) {
  JsonWriter out;
  return net::text_frame(
      out.field("type", "room.removed").field("room_id", room_id).field("reason", reason).finish());
}

std::string_view name_of(rooms::OfferClosed::How how) {
  using How = rooms::OfferClosed::How;
  return how == How::accepted ? "accepted" : how == How::declined ? "declined" : "expired";
}

std::string_view name_of(rooms::Closed::Why why) {
  using Why = rooms::Closed::Why;
  return why == Why::idle ? "idle" : why == Why::admin ? "admin" : "empty";
}

}  // namespace

void Broadcaster::on_event(const rooms::Room& room, const rooms::Event& event) {
  if (const auto* closed = std::get_if<rooms::Closed>(&event)) {
    send_to_members(room, removal(room.id, name_of(closed->why)));
    for (const auto& seat : room.seats) {
      if (seat) presence_.leave_room(seat->user.id, room.id);
    }
    return gallery_.close(room.id);
  }
  if (const auto* seated = std::get_if<rooms::Seated>(&event)) show_to_seat(room, seated->user.id);
  if (std::holds_alternative<rooms::Resumed>(event)) take_as_found(room);
  if (const auto* kicked = std::get_if<rooms::WatcherKicked>(&event))
    remove_watcher(room.id, kicked->user_id, "kicked");
  if (std::holds_alternative<rooms::GuestRightsChanged>(event) && !room.guests.watch)
    remove_guest_watchers(room.id);
  if (const auto* mute = std::get_if<rooms::MuteChanged>(&event); mute && is_member(room, mute->user_id)) {
    JsonWriter out;
    presence_.send(
        mute->user_id,
        net::text_frame(
            out.field("type", "watch.muted").field("room_id", room.id).field("muted", mute->muted).finish()));
  }
  const net::Frame frame = frame_of(room, event);
  send_to_members(room, frame);
  if (const auto* unseated = std::get_if<rooms::Unseated>(&event)) see_off(room, *unseated, frame);
}

void Broadcaster::show_to_seat(const rooms::Room& room, const std::string& user_id) const {
  gallery_.remove_user(room.id, user_id);  // a player is no watcher, and gets each event once
  presence_.set_room(user_id, room.id);
}

void Broadcaster::take_as_found(const rooms::Room& room) const {
  for (const auto& taken : room.seats) {
    if (taken) show_to_seat(room, taken->user.id);
  }
  for (const rooms::Ban& ban : room.bans) {
    if (rooms_.time_in(room) < ban.until) remove_watcher(room.id, ban.user_id, "kicked");
  }
  if (!room.guests.watch) remove_guest_watchers(room.id);
}

net::Frame Broadcaster::frame_of(const rooms::Room& room, const rooms::Event& event) const {
  JsonWriter out;
  // Times are those of the event, so that every node shows the same. A resumption may be long past.
  Moment moment{rooms_.policy(), room.changed_at, gallery_.count(room.id)};
  if (std::holds_alternative<rooms::Resumed>(event)) moment.now_ms = rooms_.time_in(room);
  const auto begin = [&](std::string_view type) -> JsonWriter& {
    return out.field("type", type).field("room_id", room.id).field("seq", room.seq);
  };
  std::visit(Overloaded{
                 [&](const rooms::Moved&) {
                   const auto& plies = room.battle->plies;
                   begin("battle.moved").field("ply", plies.size() - 1);
                   out.field("move", plies.back().move).field("notation", plies.back().notation);
                   write_view(out, room, moment.now_ms);
                 },
                 [&](const rooms::Undone&) {
                   begin("battle.undone").field("ply", room.battle->plies.size());
                   write_view(out, room, moment.now_ms);
                 },
                 [&](const rooms::Offered& offered) {
                   begin("battle.offered").field("offer_id", offered.offer.id);
                   out.field("kind", name_of(offered.offer.kind)).field("seat", offered.offer.seat);
                 },
                 [&](const rooms::OfferClosed& closed) {
                   begin("battle.offer_closed")
                       .field("offer_id", closed.offer_id)
                       .field("outcome", name_of(closed.how));
                 },
                 [&](const rooms::Ended& ended) {
                   write_outcome(begin("battle.ended").field("battle_id", room.battle->id), ended.outcome,
                                 ended.by_admin);
                 },
                 [&](const auto&) {
                   begin("room.changed").field("status", name_of(room.status));
                   out.field("room", [&] { write_room(out, room, moment); });
                 },
             },
             event);
  return net::text_frame(out.finish());
}

void Broadcaster::see_off(const rooms::Room& room, const rooms::Unseated& unseated,
                          const net::Frame& change) const {
  presence_.send(unseated.user_id, change);
  if (unseated.kicked) presence_.send(unseated.user_id, removal(room.id, "kicked"));
  presence_.leave_room(unseated.user_id, room.id);
}

void Broadcaster::see_off(const rooms::Room& room, const std::string& user_id) const {
  const rooms::Unseated unseated{.user_id = user_id};
  see_off(room, unseated, frame_of(room, unseated));
}

void Broadcaster::remove_watcher(const std::string& room_id, const std::string& user_id,
                                 std::string_view reason) const {
  if (!gallery_.is_watching(room_id, user_id)) return;
  gallery_.remove_user(room_id, user_id);
  presence_.send(user_id, removal(room_id, reason));
}

void Broadcaster::remove_guest_watchers(const std::string& room_id) const {
  for (const std::string& user_id : gallery_.watchers(room_id)) {
    if (presence_.find(user_id)->account.user.guest) remove_watcher(room_id, user_id, "no_guests");
  }
}

void Broadcaster::send_chat(const rooms::Room& room, const chat::Message& message) const {
  JsonWriter out;
  write_chat(out.field("type", "chat.message").field("room_id", room.id), message);
  const net::Frame frame = net::text_frame(out.finish());
  for (const auto& seat : room.seats) {
    const lobby::Visitor* player = seat ? presence_.find(seat->user.id) : nullptr;
    if (player && may_hear(room, player->account, message)) presence_.send(seat->user.id, frame);
  }
  gallery_.send(room.id, frame, [&presence = presence_, message](const std::string& user_id) {
    const lobby::Visitor* watcher = presence.find(user_id);
    return watcher && listens_to(watcher->account, message);
  });
}

void Broadcaster::send_to_everyone(const std::string& message) const {
  const net::Frame frame = net::text_frame(message);
  presence_.for_each([&](const lobby::Visitor& visitor) {
    for (const lobby::Link& link : visitor.links) link.connection->send(frame, net::Urgency::later);
  });
}

void Broadcaster::send_to_members_but(const rooms::Room& room, const std::vector<std::string>& user_ids,
                                      const std::string& message) const {
  const net::Frame frame = net::text_frame(message);
  const auto gets_it = [user_ids](const std::string& user_id) {
    return std::ranges::count(user_ids, user_id) == 0;
  };
  for (const auto& seat : room.seats) {
    if (seat && gets_it(seat->user.id)) presence_.send(seat->user.id, frame);
  }
  gallery_.send(room.id, frame, gets_it);
}

void Broadcaster::hand_over(const rooms::Room& room, const std::string& user_id,
                            std::string_view type) const {
  JsonWriter out;
  out.field("type", type).field("room_id", room.id).field("room", [&] {
    write_room(out, room, moment_of(room));
  });
  presence_.send(user_id, net::text_frame(out.finish()));
}

void Broadcaster::send_watcher_count(const rooms::Room& room) const {
  JsonWriter out;
  out.field("type", "room.watchers").field("room_id", room.id).field("watchers", gallery_.count(room.id));
  send_to_members(room, net::text_frame(out.finish()));
}

bool Broadcaster::is_member(const rooms::Room& room, const std::string& user_id) const {
  return room.seat_of(user_id) || gallery_.is_watching(room.id, user_id);
}

void Broadcaster::send_to_members(const rooms::Room& room, const net::Frame& frame) const {
  for (const auto& seat : room.seats) {
    if (seat) presence_.send(seat->user.id, frame);
  }
  gallery_.send(room.id, frame);
}

}  // namespace qiguan::protocol
