#include "server/features/watch/admission.hpp"

#include "server/features/play/broadcaster.hpp"

namespace qiguan::watch {

Task<rooms::RoomView> Admission::join(const rpc::Caller& caller, std::string room_id,
                                      delivery::Detail detail) {
  const rooms::RoomView room = co_await seating_.visit(caller.user().id, room_id, true);
  net::Connection* connection = caller.connection();
  if (!connection) co_return nullptr;
  if (room->seat_of(caller.user().id)) {
    watchers_.remove(*connection);  // a player follows the room already
  } else if (caller.user().guest && !(room->guests.watch && rules_.guests.watch)) {
    throw Refusal(Code::forbidden, "Guests may not watch here.", "account_needed");
  } else {
    watchers_.add(*connection, caller.user().id, room_id, detail);
    co_await watchers_.recount(room_id);  // they may be watching from another node too
  }
  rooms::RoomView latest = rooms_.held(room_id);
  if (!latest) throw rooms::no_such_room();
  co_return latest;
}

Task<> Admission::leave(const rpc::Caller& caller, std::string room_id) {
  co_await rooms_.look(room_id);
  const net::Connection* connection = caller.connection();
  if (connection && watchers_.room_watched_by(*connection) == room_id) watchers_.remove(*connection);
}

void Admission::on_event(const rooms::Room& room, const rooms::Event& event) {
  if (std::holds_alternative<rooms::Resumed>(event)) on_resync(room);
  if (const auto* kicked = std::get_if<rooms::WatcherKicked>(&event))
    remove(room.id, kicked->user_id, "kicked");
  if (!room.guests.watch && std::holds_alternative<rooms::GuestRightsChanged>(event)) remove_guests(room.id);
  if (const auto* mute = std::get_if<rooms::MuteChanged>(&event)) tell_of_mute(room, *mute);
}

void Admission::on_resync(const rooms::Room& room) {
  for (const rooms::Ban& ban : room.bans) {
    if (rooms_.time_in(room) < ban.until) remove(room.id, ban.user_id, "kicked");
  }
  if (!room.guests.watch) remove_guests(room.id);
}

void Admission::remove_all_guests() {
  for (const std::string& room_id : watchers_.watched_rooms()) remove_guests(room_id);
}

void Admission::remove(const std::string& room_id, const std::string& user_id, std::string_view reason) {
  if (!watchers_.is_watching(room_id, user_id)) return;
  watchers_.remove_user(room_id, user_id);
  presence_.send(user_id, play::removal_frame(room_id, reason));
}

void Admission::remove_guests(const std::string& room_id) {
  for (const std::string& user_id : watchers_.users_in(room_id)) {
    if (presence_.find(user_id)->account.user.guest) remove(room_id, user_id, "no_guests");
  }
}

void Admission::tell_of_mute(const rooms::Room& room, const rooms::MuteChanged& mute) const {
  if (!room.seat_of(mute.user_id) && !watchers_.is_watching(room.id, mute.user_id)) return;
  rpc::JsonWriter out;
  out.field("type", "watch.muted").field("room_id", room.id).field("muted", mute.muted);
  presence_.send(mute.user_id, net::text_frame(out.finish()));
}

}  // namespace qiguan::watch
