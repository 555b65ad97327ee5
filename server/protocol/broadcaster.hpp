#pragma once

#include <string>

#include "server/base/clock.hpp"
#include "server/chat/chat.hpp"
#include "server/lobby/gallery.hpp"
#include "server/lobby/presence.hpp"
#include "server/protocol/shapes.hpp"
#include "server/rooms/events.hpp"

namespace qiguan::protocol {

// Turns what happens in a room into one frame, and hands it to the room's members.
class Broadcaster final : public rooms::Observer {
 public:
  Broadcaster(const Clock& clock, const rooms::Policy& policy, lobby::Presence& presence,
              lobby::Gallery& gallery)
      : clock_(clock), policy_(policy), presence_(presence), gallery_(gallery) {}

  void on_event(const rooms::Room& room, const rooms::Event& event) override;
  void send_chat(const rooms::Room& room, const chat::Message& message) const;
  void send_watcher_count(const rooms::Room& room) const;

  Moment moment_of(const rooms::Room& room) const {
    return {policy_, clock_.now_ms(), gallery_.count(room.id)};
  }

 private:
  net::Frame frame_of(const rooms::Room& room, const rooms::Event& event) const;
  void send_to_members(const rooms::Room& room, const net::Frame& frame) const;
  void see_off(const rooms::Room& room, const rooms::Unseated& unseated, const net::Frame& change) const;

  const Clock& clock_;
  const rooms::Policy& policy_;
  lobby::Presence& presence_;
  lobby::Gallery& gallery_;
};

}  // namespace qiguan::protocol
