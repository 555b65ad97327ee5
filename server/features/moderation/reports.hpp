#pragma once

#include <string>

#include "server/delivery/presence.hpp"
#include "server/features/accounts/throttle.hpp"
#include "server/features/chat/chat.hpp"
#include "server/features/moderation/report_table.hpp"
#include "server/rooms/rooms.hpp"
#include "server/store/database.hpp"

namespace qiguan::moderation {

// Users' complaints about each other, for admins to handle.
class Reports {
 public:
  Reports(const Clock& clock, store::Database& database, const rooms::Rooms& rooms, chat::Chat& chat,
          accounts::Throttle& throttle)
      : clock_(clock), database_(database), rooms_(rooms), chat_(chat), throttle_(throttle) {}

  // Keeps the room's recent chat with it, as the server has it; `room_id` may be empty. Gives the report's
  // id. Throws Refusal or Unavailable.
  Task<std::string> file(User reporter, std::string address, std::string user_id, std::string room_id,
                         std::string reason);
  Task<Page<Report>> list(bool resolved, PageRequest page);
  std::vector<chat::Message> chat_shown_to(const delivery::OnlineUser& admin, const Report& report) const;

 private:
  const Clock& clock_;
  store::Database& database_;
  const rooms::Rooms& rooms_;
  chat::Chat& chat_;
  accounts::Throttle& throttle_;
};

}  // namespace qiguan::moderation
