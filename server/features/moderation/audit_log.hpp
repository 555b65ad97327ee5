#pragma once

#include <string>
#include <vector>

#include "server/features/moderation/audit_table.hpp"
#include "server/rooms/rooms.hpp"
#include "server/rpc/caller.hpp"
#include "server/store/database.hpp"

namespace qiguan::moderation {

// An admin's action, as the audit log will have it.
struct AuditContext {
  User admin;
  std::string action;
  std::string note;
  std::vector<User> users;  // whom it concerns, if its target is no user
};

AuditContext audit_context_of(const rpc::Caller& caller, std::string note = {});

// Each action enters the log in its own transaction, or else before it is done. Tasks throw Unavailable.
class AuditLog {
 public:
  AuditLog(const Clock& clock, store::Database& database) : clock_(clock), database_(database) {}

  // For an action in the database, whose transaction adds it.
  AuditEntry entry_of(const AuditContext& context, std::string target) const;
  // For one that is not, and comes next. Gives the entry's id.
  Task<std::int64_t> record(AuditContext context, std::string target);
  // Records and then runs an action on a room. The entry goes again if the action is refused. Without a
  // target, that is the room which the action gives.
  Task<rooms::RoomView> record_and_run(AuditContext context, std::string target,
                                       Task<rooms::RoomView> action);

 private:
  const Clock& clock_;
  store::Database& database_;
};

std::string describe(GuestRights rights);
// A private room's id is its key, and stays out of the log.
std::string target_of(const rooms::Room& room);
std::vector<User> players_of(const rooms::Room& room);

}  // namespace qiguan::moderation
