#pragma once

#include <cstdint>
#include <string>

#include "server/lobby/lobby.hpp"
#include "server/lobby/online.hpp"

namespace qiguan::lobby {

struct Invite {
  std::string id;
  std::string room_id;
  std::string from_id;
  std::string to_id;
  std::int64_t seq = 0;  // of the room when it was sent
};

// Tasks throw Refusal or Unavailable.
class Invites {
 public:
  Invites(const Clock& clock, store::LiveStore& live, rooms::Rooms& rooms, Lobby& lobby, Online& online,
          Ms invite_ms)
      : clock_(clock), live_(live), rooms_(rooms), lobby_(lobby), online_(online), invite_ms_(invite_ms) {}

  Ms lifetime_ms() const { return invite_ms_; }

  Task<Invite> send(store::Account from, std::string to_id, std::string room_id);
  // An invite of this user's that can still be accepted.
  Task<Invite> find_open(std::string invite_id, std::string user_id);
  Task<> decline(const Invite& invite);
  Task<rooms::RoomView> accept(Invite invite, User user);

 private:
  const Clock& clock_;
  store::LiveStore& live_;
  rooms::Rooms& rooms_;
  Lobby& lobby_;
  Online& online_;
  Ms invite_ms_;
};

}  // namespace qiguan::lobby
