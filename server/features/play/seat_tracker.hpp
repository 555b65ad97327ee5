#pragma once

#include <string>

#include "server/delivery/watchers.hpp"

namespace qiguan::play {

// Keeps this node's record of where its users sit, by which they get their room's frames.
class SeatTracker final : public rooms::Listener {
 public:
  SeatTracker(rooms::Rooms& rooms, delivery::Presence& presence, delivery::Watchers& watchers)
      : rooms_(rooms), presence_(presence), watchers_(watchers) {}

  void on_event(const rooms::Room& room, const rooms::Event& event) override;
  void on_resync(const rooms::Room& room) override;
  // For a user who has logged in: their room once it has taken note of that, or null if they have no seat.
  Task<rooms::RoomView> return_to_seat(std::string user_id);

 private:
  void note_seat(const rooms::Room& room, const std::string& user_id);
  Task<rooms::RoomView> catch_up(std::string room_id, std::string user_id);

  rooms::Rooms& rooms_;
  delivery::Presence& presence_;
  delivery::Watchers& watchers_;
};

}  // namespace qiguan::play
