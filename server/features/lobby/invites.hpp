#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "server/delivery/online.hpp"
#include "server/delivery/user_notifier.hpp"
#include "server/features/play/seating.hpp"
#include "server/rpc/chat_rate_limiter.hpp"
#include "server/rpc/json_writer.hpp"

namespace qiguan::lobby {

struct Invite {
  std::string id;
  std::string room_id;
  std::string from_id;
  std::string to_id;
  std::int64_t seq = 0;  // of the room when it was sent
};

// What the live store has of an invite while it is open.
struct OpenInvite {
  Invite invite;
  User from;
  User to;
  Ms expires_at = 0;  // by the sender's node, so only to show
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

  // It may refuse an invite.
  using Screen = std::function<Task<>(User from, std::string to_id)>;
  void screen_with(Screen screen) { screen_ = std::move(screen); }

  Task<Invite> send(Account from, std::string to_id, std::string room_id);
  // Gives the room if the user accepts.
  Task<rooms::RoomView> answer(User user, std::string invite_id, bool accepted);
  // Adds `received` and `sent`: the user's invites that can still be accepted, newest first.
  Task<> write_open(Account account, rpc::JsonWriter& out);

 private:
  struct Listed {
    OpenInvite open;
    Terms terms;
    int seat = 0;  // the free one
  };

  Task<std::vector<Listed>> open_in(std::string journal);
  static void write_listed(rpc::JsonWriter& out, const Listed& listed);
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
  Screen screen_;
};

}  // namespace qiguan::lobby
