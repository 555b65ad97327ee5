#pragma once

#include <cstdint>
#include <string>

#include "server/lobby/lobby.hpp"

namespace qiguan::lobby {

struct Invite {
  std::string id;
  std::string room_id;
  std::string from_id;
  std::string to_id;
  std::int64_t seq = 0;  // of the room when it was sent
  Ms expires_at = 0;     // 0 once it was declined
};

// Tasks throw Refusal or Unavailable.
class Invites {
 public:
  Invites(const Clock& clock, store::LiveStore& live, rooms::Rooms& rooms, Lobby& lobby,
          const Presence& presence, Ms invite_ms)
      : clock_(clock),
        live_(live),
        rooms_(rooms),
        lobby_(lobby),
        presence_(presence),
        invite_ms_(invite_ms) {}

  Task<Invite> send(std::string from_id, std::string to_id, std::string room_id);
  // An invite of this user's that can still be accepted.
  Task<Invite> find_open(std::string invite_id, std::string user_id);
  Task<> decline(Invite invite);
  Task<rooms::RoomView> accept(Invite invite, User user);

 private:
  Task<> save(const Invite& invite);

  const Clock& clock_;
  store::LiveStore& live_;
  rooms::Rooms& rooms_;
  Lobby& lobby_;
  const Presence& presence_;
  Ms invite_ms_;
};

}  // namespace qiguan::lobby
