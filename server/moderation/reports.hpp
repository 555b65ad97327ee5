#pragma once

#include <string>

#include "server/accounts/throttle.hpp"
#include "server/chat/chat.hpp"
#include "server/store/database.hpp"

namespace qiguan::moderation {

// Users' complaints about each other, for admins to handle.
class Reports {
 public:
  Reports(const Clock& clock, store::Database& database, chat::Chat& chat, accounts::Throttle& throttle)
      : clock_(clock), database_(database), chat_(chat), throttle_(throttle) {}

  // Keeps the room's recent chat with it, as the server has it; `room_id` may be empty. Gives the report's
  // id. Throws Refusal or Unavailable.
  Task<std::string> file(User reporter, std::string address, std::string user_id, std::string room_id,
                         std::string reason);

 private:
  const Clock& clock_;
  store::Database& database_;
  chat::Chat& chat_;
  accounts::Throttle& throttle_;
};

}  // namespace qiguan::moderation
