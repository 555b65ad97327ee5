#include "server/features/play/broadcaster.hpp"

#include "server/base/overloaded.hpp"
#include "server/rpc/shapes.hpp"

namespace qiguan::play {
namespace {

std::string_view name_of(rooms::OfferClosed::How how) {
  using How = rooms::OfferClosed::How;
  return how == How::accepted ? "accepted" : how == How::declined ? "declined" : "expired";
}

std::string_view name_of(rooms::Closed::Why why) {
  using Why = rooms::Closed::Why;
  return why == Why::idle ? "idle" : why == Why::admin ? "admin" : "empty";
}

void write_last_move(rpc::JsonWriter& out, const rooms::Battle& battle) {
  const rooms::Ply& played = battle.plies.back();
  out.field("move", played.move).field("notation", played.notation);
  if (const char letter = played.uncovered.revealed) out.field("revealed", std::string(1, letter));
}

net::Frame step_frame(const rooms::Room& room) {
  rpc::JsonWriter out;
  out.field("type", "battle.step").field("room_id", room.id).field("seq", room.seq);
  write_last_move(out, *room.battle);
  write_lean_view(out, room, room.changed_at);
  return net::text_frame(out.finish());
}

}  // namespace

void Broadcaster::on_event(const rooms::Room& room, const rooms::Event& event) {
  if (const auto* closed = std::get_if<rooms::Closed>(&event)) return notify_closed(room, *closed);
  if (std::holds_alternative<rooms::Moved>(event)) return send_move(room, event);
  const net::Frame frame = frame_of(room, event);
  send_to_members(room, frame);
  if (const auto* unseated = std::get_if<rooms::Unseated>(&event)) notify_unseated(room, *unseated, frame);
}

void Broadcaster::on_resync(const rooms::Room& room) {
  rpc::JsonWriter out;
  out.field("type", "room.changed").field("room_id", room.id).field("seq", room.seq);
  out.field("status", name_of(room.status)).field("room", [&] { write_room(out, room, moment_of(room)); });
  send_to_members(room, net::text_frame(out.finish()));
  for (const auto& seat : room.seats) {
    if (seat) resend_captures(room, seat->user.id);
  }
}

// A node that has only lean watchers of the room never works out its legal moves.
void Broadcaster::send_move(const rooms::Room& room, const rooms::Event& moved) const {
  net::Frame encoded;
  const auto full = [&]() -> const net::Frame& {
    if (!encoded) encoded = frame_of(room, moved);
    return encoded;
  };
  for (const auto& seat : room.seats) {
    if (const auto* player = seat ? presence_.find(seat->user.id) : nullptr)
      delivery::Presence::send(*player, full());
  }
  watchers_.send_forms(room.id, [&room, &full](delivery::Detail detail) {
    return detail == delivery::Detail::lean ? step_frame(room) : full();
  });
  send_capture(room, room.battle->plies.size() - 1);
}

void Broadcaster::send_capture(const rooms::Room& room, std::size_t ply) const {
  const rooms::Ply& played = room.battle->plies[ply];
  if (!played.uncovered.captured) return;
  rpc::JsonWriter out;
  out.field("type", "battle.captured").field("room_id", room.id).field("ply", ply);
  out.field("captured", std::string(1, played.uncovered.captured));
  presence_.send(room.battle->players[played.seat].id, net::text_frame(out.finish()));
}

void Broadcaster::resend_captures(const rooms::Room& room, const std::string& user_id) const {
  if (room.status != rooms::Status::battle) return;
  for (std::size_t ply = 0; ply < room.battle->plies.size(); ++ply) {
    if (room.battle->players[room.battle->plies[ply].seat].id == user_id) send_capture(room, ply);
  }
}

net::Frame Broadcaster::frame_of(const rooms::Room& room, const rooms::Event& event) const {
  rpc::JsonWriter out;
  // Times are those of the event, so that every node shows the same. A resumption may be long past.
  Moment moment{rooms_.policy(), room.changed_at, watchers_.count(room.id)};
  if (std::holds_alternative<rooms::Resumed>(event)) moment.now_ms = rooms_.time_in(room);
  const auto begin = [&](std::string_view type) -> rpc::JsonWriter& {
    return out.field("type", type).field("room_id", room.id).field("seq", room.seq);
  };
  std::visit(Overloaded{
                 [&](const rooms::Moved&) {
                   begin("battle.moved").field("ply", room.battle->plies.size() - 1);
                   write_last_move(out, *room.battle);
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
                   rpc::write_outcome(begin("battle.ended").field("battle_id", room.battle->id),
                                      ended.outcome, ended.by_admin);
                 },
                 [&](const auto&) {
                   begin("room.changed").field("status", name_of(room.status));
                   out.field("room", [&] { write_room(out, room, moment); });
                 },
             },
             event);
  return net::text_frame(out.finish());
}

void Broadcaster::send_to_members(const rooms::Room& room, const net::Frame& frame) const {
  for (const auto& seat : room.seats) {
    if (seat) presence_.send(seat->user.id, frame);
  }
  watchers_.send(room.id, frame);
}

void Broadcaster::notify_closed(const rooms::Room& room, const rooms::Closed& closed) const {
  send_to_members(room, removal_frame(room.id, name_of(closed.why)));
  for (const auto& seat : room.seats) {
    if (seat) presence_.leave_room(seat->user.id, room.id);
  }
  watchers_.close(room.id);
}

void Broadcaster::notify_unseated(const rooms::Room& room, const rooms::Unseated& unseated,
                                  const net::Frame& change) const {
  presence_.send(unseated.user_id, change);
  if (unseated.kicked) presence_.send(unseated.user_id, removal_frame(room.id, "kicked"));
  presence_.leave_room(unseated.user_id, room.id);
}

void Broadcaster::notify_unseated(const rooms::Room& room, const std::string& user_id) const {
  const rooms::Unseated unseated{.user_id = user_id};
  notify_unseated(room, unseated, frame_of(room, unseated));
}

void Broadcaster::send_watcher_count(const rooms::Room& room) const {
  rpc::JsonWriter out;
  out.field("type", "room.watchers").field("room_id", room.id).field("watchers", watchers_.count(room.id));
  send_to_members(room, net::text_frame(out.finish()));
}

void Broadcaster::send_room(const rooms::Room& room, const std::string& user_id,
                            std::string_view type) const {
  rpc::JsonWriter out;
  out.field("type", type).field("room_id", room.id);
  out.field("room", [&] { write_room(out, room, moment_of(room)); });
  presence_.send(user_id, net::text_frame(out.finish()));
}

void Broadcaster::hand_over(const rooms::Room& room, const rpc::Caller& caller,
                            rpc::JsonWriter& reply) const {
  net::Connection* connection = caller.connection();
  if (connection && room.seat_of(caller.user().id)) connection->redactions().remove(room.id);
  reply.field("room", [&] { write_room(reply, room, moment_of(room), caller.user().id); });
}

Task<> Broadcaster::write_list(Task<Page<rooms::RoomView>> listing, rpc::JsonWriter& out) const {
  const Page<rooms::RoomView> found = co_await std::move(listing);
  out.objects("rooms", found.items,
              [&](const rooms::RoomView& room) { write_listed_room(out, *room, moment_of(*room)); });
  rpc::write_cursor(out, found.next_cursor);
}

net::Frame removal_frame(const std::string& room_id, std::string_view reason) {
  rpc::JsonWriter out;
  return net::text_frame(
      out.field("type", "room.removed").field("room_id", room_id).field("reason", reason).finish());
}

}  // namespace qiguan::play
