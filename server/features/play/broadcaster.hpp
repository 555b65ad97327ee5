#pragma once

#include <string>

#include "server/delivery/watchers.hpp"
#include "server/features/play/room_shapes.hpp"
#include "server/rpc/caller.hpp"

namespace qiguan::play {

// Shows rooms to this node's users. Each event becomes one frame, which all the room's members here share.
// A move has a second, for lean watchers.
class Broadcaster final : public rooms::Listener {
 public:
  Broadcaster(const rooms::Rooms& rooms, delivery::Presence& presence, delivery::Watchers& watchers)
      : rooms_(rooms), presence_(presence), watchers_(watchers) {}

  void on_event(const rooms::Room& room, const rooms::Event& event) override;
  void on_resync(const rooms::Room& room) override;
  void send_watcher_count(const rooms::Room& room) const;
  // In an event of this type.
  void send_room(const rooms::Room& room, const std::string& user_id, std::string_view type) const;
  // Tells a player again of the covered pieces that they have taken in the running battle.
  void resend_captures(const rooms::Room& room, const std::string& user_id) const;
  // For a player whose leaving this node has missed.
  void notify_unseated(const rooms::Room& room, const std::string& user_id) const;

  // Adds `room` to the reply, which must go out in this turn of the loop, and so before any later event.
  void hand_over(const rooms::Room& room, const rpc::Caller& caller, rpc::JsonWriter& reply) const;
  // Adds `rooms` and `cursor`.
  Task<> write_list(Task<Page<rooms::RoomView>> listing, rpc::JsonWriter& out) const;
  Moment moment_of(const rooms::Room& room) const {
    return {rooms_.policy(), rooms_.time_in(room), watchers_.count(room.id)};
  }

 private:
  net::Frame frame_of(const rooms::Room& room, const rooms::Event& event) const;
  void send_move(const rooms::Room& room, const rooms::Event& moved) const;
  // To the mover alone, if that ply took a covered piece.
  void send_capture(const rooms::Room& room, std::size_t ply) const;
  void send_to_members(const rooms::Room& room, const net::Frame& frame) const;
  void notify_unseated(const rooms::Room& room, const rooms::Unseated& unseated,
                       const net::Frame& change) const;
  void notify_closed(const rooms::Room& room, const rooms::Closed& closed) const;

  const rooms::Rooms& rooms_;
  delivery::Presence& presence_;
  delivery::Watchers& watchers_;
};

// Tells a user that they are out of a room.
net::Frame removal_frame(const std::string& room_id, std::string_view reason);

}  // namespace qiguan::play
