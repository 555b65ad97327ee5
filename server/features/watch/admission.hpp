#pragma once

#include <string>

#include "server/delivery/watchers.hpp"
#include "server/features/accounts/site_rules.hpp"
#include "server/features/play/seating.hpp"
#include "server/rpc/caller.hpp"

namespace qiguan::watch {

// Lets this node's users watch, and removes those whom a room no longer allows. Tasks throw Refusal or
// Unavailable.
class Admission final : public rooms::Listener {
 public:
  Admission(rooms::Rooms& rooms, const delivery::Presence& presence, delivery::Watchers& watchers,
            const accounts::SiteRules& rules, play::Seating& seating)
      : rooms_(rooms), presence_(presence), watchers_(watchers), rules_(rules), seating_(seating) {}

  // Gives the room as it is now; null if the connection has closed.
  Task<rooms::RoomView> join(const rpc::Caller& caller, std::string room_id, delivery::Detail detail);
  Task<> leave(const rpc::Caller& caller, std::string room_id);

  void on_event(const rooms::Room& room, const rooms::Event& event) override;
  void on_resync(const rooms::Room& room) override;
  void remove_all_guests();

 private:
  void remove(const std::string& room_id, const std::string& user_id, std::string_view reason);
  void remove_guests(const std::string& room_id);
  void tell_of_mute(const rooms::Room& room, const rooms::MuteChanged& mute) const;

  rooms::Rooms& rooms_;
  const delivery::Presence& presence_;
  delivery::Watchers& watchers_;
  const accounts::SiteRules& rules_;
  play::Seating& seating_;
};

}  // namespace qiguan::watch
