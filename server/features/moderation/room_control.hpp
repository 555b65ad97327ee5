#pragma once

#include <string>
#include <vector>

#include "server/features/moderation/audit_log.hpp"
#include "server/features/play/player_nodes.hpp"
#include "server/features/play/seating.hpp"

namespace qiguan::moderation {

// What admins do to rooms. Tasks throw Refusal or Unavailable.
class RoomControl {
 public:
  RoomControl(store::Database& database, rooms::Rooms& rooms, play::Seating& seating,
              play::PlayerNodes& players, AuditLog& audit)
      : database_(database), rooms_(rooms), seating_(seating), players_(players), audit_(audit) {}

  // Seats two accounts, in that order, and calls them to the table.
  Task<rooms::RoomView> open_table(AuditContext context, std::vector<std::string> account_names, Terms terms);
  Task<> stop(AuditContext context, std::string room_id, rooms::Abort abort);

 private:
  Task<rooms::RoomView> seat_pair(Terms terms, rooms::SeatPair pair);

  store::Database& database_;
  rooms::Rooms& rooms_;
  play::Seating& seating_;
  play::PlayerNodes& players_;
  AuditLog& audit_;
};

}  // namespace qiguan::moderation
