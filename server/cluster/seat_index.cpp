#include "server/cluster/seat_index.hpp"

namespace qiguan::cluster {

void SeatIndex::add(const rooms::Room& room) {
  for (const auto& seat : room.seats) {
    if (seat) room_ids_[seat->user.id] = room.id;
  }
}

void SeatIndex::remove(const rooms::Room& room) {
  for (const auto& seat : room.seats) {
    if (seat) release(seat->user.id, room.id);
  }
}

void SeatIndex::note(const rooms::Room& room, const rooms::Event& event) {
  if (const auto* seated = std::get_if<rooms::Seated>(&event)) room_ids_[seated->user.id] = room.id;
  if (const auto* unseated = std::get_if<rooms::Unseated>(&event)) release(unseated->user_id, room.id);
}

const std::string* SeatIndex::room_of(const std::string& user_id) const {
  const auto found = room_ids_.find(user_id);
  return found == room_ids_.end() ? nullptr : &found->second;
}

void SeatIndex::release(const std::string& user_id, const std::string& room_id) {
  const auto found = room_ids_.find(user_id);
  if (found != room_ids_.end() && found->second == room_id) room_ids_.erase(found);
}

}  // namespace qiguan::cluster
