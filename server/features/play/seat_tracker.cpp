#include "server/features/play/seat_tracker.hpp"

namespace qiguan::play {

void SeatTracker::on_event(const rooms::Room& room, const rooms::Event& event) {
  if (const auto* seated = std::get_if<rooms::Seated>(&event)) note_seat(room, seated->user.id);
  if (std::holds_alternative<rooms::Resumed>(event)) on_resync(room);
}

void SeatTracker::on_resync(const rooms::Room& room) {
  for (const auto& seat : room.seats) {
    if (seat) note_seat(room, seat->user.id);
  }
}

void SeatTracker::note_seat(const rooms::Room& room, const std::string& user_id) {
  watchers_.remove_user(room.id, user_id);  // a player is no watcher, and gets each event once
  presence_.set_room(user_id, room.id);
}

Task<rooms::RoomView> SeatTracker::return_to_seat(std::string user_id) {
  const std::optional<std::string> room_id = co_await rooms_.seat_of(user_id);
  if (!room_id) co_return nullptr;
  rooms::RoomView room = co_await catch_up(*room_id, user_id);
  if (!room || !room->seat_of(user_id)) co_return nullptr;
  presence_.set_room(user_id, room->id);
  co_return room;
}

Task<rooms::RoomView> SeatTracker::catch_up(std::string room_id, std::string user_id) {
  co_await watchers_.recount(room_id);
  try {
    rooms::Command command{std::move(user_id), rooms::CatchUp{}};
    co_return co_await rooms_.submit(room_id, std::move(command));
  } catch (const std::exception&) {
    // It is paused, which need not keep the user from seeing it, or gone.
  }
  co_return co_await rooms_.follow(std::move(room_id));
}

}  // namespace qiguan::play
