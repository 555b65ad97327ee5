#include "server/protocol/broadcaster.hpp"

#include "server/base/overloaded.hpp"

namespace qiguan::protocol {
namespace {

net::Frame removal(const rooms::Room& room, std::string_view reason) {
  JsonWriter out;
  return net::text_frame(
      out.field("type", "room.removed").field("room_id", room.id).field("reason", reason).finish());
}

std::string_view name_of(rooms::OfferClosed::How how) {
  using How = rooms::OfferClosed::How;
  return how == How::accepted ? "accepted" : how == How::declined ? "declined" : "expired";
}

}  // namespace

void Broadcaster::on_event(const rooms::Room& room, const rooms::Event& event) {
  if (const auto* closed = std::get_if<rooms::Closed>(&event)) {
    send_to_members(room, removal(room, closed->why == rooms::Closed::Why::idle ? "idle" : "empty"));
    for (const auto& seat : room.seats) {
      if (seat) presence_.set_room(seat->user.id, "");
    }
    return gallery_.close(room.id);
  }
  if (const auto* seated = std::get_if<rooms::Seated>(&event)) {
    gallery_.remove_user(room.id, seated->user.id);  // a player is no watcher, and gets each event once
    presence_.set_room(seated->user.id, room.id);
  }
  const net::Frame frame = frame_of(room, event);
  send_to_members(room, frame);
  if (const auto* unseated = std::get_if<rooms::Unseated>(&event)) see_off(room, *unseated, frame);
}

net::Frame Broadcaster::frame_of(const rooms::Room& room, const rooms::Event& event) const {
  JsonWriter out;
  const auto begin = [&](std::string_view type) -> JsonWriter& {
    return out.field("type", type).field("room_id", room.id).field("seq", room.seq);
  };
  std::visit(Overloaded{
                 [&](const rooms::Moved&) {
                   const auto& plies = room.battle->plies;
                   begin("battle.moved").field("ply", plies.size() - 1);
                   out.field("move", plies.back().move).field("notation", plies.back().notation);
                   write_view(out, room, clock_.now_ms());
                 },
                 [&](const rooms::Undone&) {
                   begin("battle.undone").field("ply", room.battle->plies.size());
                   write_view(out, room, clock_.now_ms());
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
                   write_outcome(begin("battle.ended").field("battle_id", room.battle->id), ended.outcome);
                 },
                 [&](const auto&) {
                   begin("room.changed").field("status", name_of(room.status));
                   out.field("room", [&] { write_room(out, room, moment_of(room)); });
                 },
             },
             event);
  return net::text_frame(out.finish());
}

void Broadcaster::see_off(const rooms::Room& room, const rooms::Unseated& unseated,
                          const net::Frame& change) const {
  presence_.send(unseated.user_id, change);
  if (unseated.kicked) presence_.send(unseated.user_id, removal(room, "kicked"));
  presence_.set_room(unseated.user_id, "");
}

void Broadcaster::send_chat(const rooms::Room& room, const chat::Message& message) const {
  JsonWriter out;
  out.field("type", "chat.message").field("room_id", room.id);
  out.field("user", [&] { write_user(out, message.user); }).field("text", message.text);
  out.field("channel", message.channel == chat::Channel::players ? "players" : "watchers");
  const net::Frame frame = net::text_frame(out.finish());
  message.reaches_players ? send_to_members(room, frame) : gallery_.send(room.id, frame);
}

void Broadcaster::send_watcher_count(const rooms::Room& room) const {
  JsonWriter out;
  out.field("type", "room.watchers").field("room_id", room.id).field("watchers", gallery_.count(room.id));
  send_to_members(room, net::text_frame(out.finish()));
}

void Broadcaster::send_to_members(const rooms::Room& room, const net::Frame& frame) const {
  for (const auto& seat : room.seats) {
    if (seat) presence_.send(seat->user.id, frame);
  }
  gallery_.send(room.id, frame);
}

}  // namespace qiguan::protocol
