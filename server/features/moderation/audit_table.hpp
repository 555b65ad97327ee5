#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "server/base/page.hpp"
#include "server/base/time.hpp"
#include "server/features/moderation/mention_table.hpp"

namespace qiguan::moderation {

struct AuditEntry {
  Mention admin;  // without an id for the command line
  std::string action;
  std::string target;
  std::string note;
  Ms created_at = 0;
  std::int64_t id = 0;
  Mention target_user;         // when read; without an id if the target is no user
  std::vector<Mention> users;  // whom it concerns otherwise, such as the players of a battle
};

// Gives the entry's id.
std::int64_t add_audit_entry(store::Sql& sql, const AuditEntry& entry);
// These two are for an entry that was written ahead of its action.
void set_audit_target(store::Sql& sql, std::int64_t entry_id, const std::string& target);
void erase_audit_entry(store::Sql& sql, std::int64_t entry_id);
// Newest first.
Page<AuditEntry> audit_log(store::Sql& sql, const PageRequest& page);

}  // namespace qiguan::moderation
