#pragma once

#include <cstdint>
#include <string>

#include "server/delivery/online.hpp"
#include "server/delivery/user_notifier.hpp"
#include "server/features/play/seating.hpp"
#include "server/rpc/chat_rate_limiter.hpp"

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
  Invites(const Clock& clock, store::LiveStore& live, rooms::Rooms& rooms, play::Seating& seating,
          delivery::Online& online, delivery::UserNotifier& notifier, rpc::ChatRateLimiter& rate,
          Ms invite_ms)
      : clock_(clock),
        live_(live),
        rooms_(rooms),
        seating_(seating),
        online_(online),
        notifier_(notifier),
        rate_(rate),
        invite_ms_(invite_ms) {}

  Task<Invite> send(Account from, std::string to_id, std::string room_id);
  // Gives the room if the user accepts.
  Task<rooms::RoomView> answer(User user, std::string invite_id, bool accepted);

 private:
  // An invite of this user's that can still be accepted.
  Task<Invite> find_open(std::string invite_id, std::string user_id);
  Task<rooms::RoomView> accept(Invite invite, User user);

  const Clock& clock_;
  store::LiveStore& live_;
  rooms::Rooms& rooms_;
  play::Seating& seating_;
  delivery::Online& online_;
  delivery::UserNotifier& notifier_;
  rpc::ChatRateLimiter& rate_;
  Ms invite_ms_;
};

}  // namespace qiguan::lobby
