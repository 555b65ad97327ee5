#pragma once

#include <string>

#include "server/chat/chat.hpp"
#include "server/lobby/gallery.hpp"
#include "server/lobby/presence.hpp"
#include "server/protocol/shapes.hpp"
#include "server/rooms/rooms.hpp"

namespace qiguan::protocol {

// Turns what happens in a room into one frame, and hands it to the room's members on this node.
class Broadcaster final : public rooms::Observer {
 public:
  Broadcaster(const rooms::Rooms& rooms, lobby::Presence& presence, lobby::Gallery& gallery)
      : rooms_(rooms), presence_(presence), gallery_(gallery) {}

  void on_event(const rooms::Room& room, const rooms::Event& event) override;
  void send_chat(const rooms::Room& room, const chat::Message& message) const;
  void send_watcher_count(const rooms::Room& room) const;

  void send_to_everyone(const std::string& message) const;
  void send_to_members_but(const rooms::Room& room, const std::vector<std::string>& user_ids,
                           const std::string& message) const;
  // In an event of this type.
  void hand_over(const rooms::Room& room, const std::string& user_id, std::string_view type) const;
  // For a player whose leaving this node has missed.
  void see_off(const rooms::Room& room, const std::string& user_id) const;
  void remove_guest_watchers(const std::string& room_id) const;

  Moment moment_of(const rooms::Room& room) const {
    return {rooms_.policy(), rooms_.time_in(room), gallery_.count(room.id)};
  }

 private:
  net::Frame frame_of(const rooms::Room& room, const rooms::Event& event) const;
  void take_as_found(const rooms::Room& room) const;
  void show_to_seat(const rooms::Room& room, const std::string& user_id) const;
  bool is_member(const rooms::Room& room, const std::string& user_id) const;
  void send_to_members(const rooms::Room& room, const net::Frame& frame) const;
  void remove_watcher(const std::string& room_id, const std::string& user_id, std::string_view reason) const;
  void see_off(const rooms::Room& room, const rooms::Unseated& unseated, const net::Frame& change) const;

  const rooms::Rooms& rooms_;
  lobby::Presence& presence_;
  lobby::Gallery& gallery_;
};

}  // namespace qiguan::protocol
