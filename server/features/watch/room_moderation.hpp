#pragma once

#include <optional>
#include <string>

#include "server/features/accounts/directory.hpp"
#include "server/features/moderation/audit_log.hpp"
#include "server/features/play/address_sanctions.hpp"

namespace qiguan::watch {

// Mutes and kicks in one room. The caller acts as a player if that will do, and else as an admin, which goes
// into the audit log. Tasks throw Refusal or Unavailable.
class RoomModeration {
 public:
  RoomModeration(rooms::Rooms& rooms, accounts::Directory& directory, play::AddressSanctions& sanctions,
                 moderation::AuditLog& audit)
      : rooms_(rooms), directory_(directory), sanctions_(sanctions), audit_(audit) {}

  // Without a user, all watchers.
  Task<> mute(const rpc::Caller& caller, std::string room_id, std::optional<std::string> user_id, bool muted);
  Task<> kick(const rpc::Caller& caller, std::string room_id, std::string user_id);
  Task<> set_guest_rights(const rpc::Caller& caller, std::string room_id, GuestRights rights);

 private:
  Task<> moderate_room(const rpc::Caller& caller, std::string room_id, rooms::Action action, std::string note,
                       std::string target_id = {});
  Task<> require_no_admin(std::string user_id);

  rooms::Rooms& rooms_;
  accounts::Directory& directory_;
  play::AddressSanctions& sanctions_;
  moderation::AuditLog& audit_;
};

}  // namespace qiguan::watch
