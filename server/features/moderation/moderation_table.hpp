#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/base/page.hpp"
#include "server/base/terms.hpp"
#include "server/base/user.hpp"
#include "server/features/accounts/site_rules.hpp"
#include "server/store/sql.hpp"

namespace qiguan::moderation {

accounts::SiteRules load_site_rules(store::Sql& sql, Ms now_ms);
void set_guest_rights(store::Sql& sql, GuestRights rights);

void set_muted_until(store::Sql& sql, const std::string& user_id, Ms until);
// Replaces the user's ban, and the bans of addresses that came with it.
void set_banned_until(store::Sql& sql, const std::string& user_id, Ms until, const std::string& reason,
                      const std::vector<std::string>& addresses);
std::string last_address_of(store::Sql& sql, const std::string& user_id);

struct Sanction {
  User user;
  Ms muted_until = 0;
  Ms banned_until = 0;
};

Page<Sanction> current_sanctions(store::Sql& sql, Ms now_ms, const PageRequest& page);

struct NamedUser {
  User user;
  std::string account;  // empty for one who has only QQ
};

// Registered users whose account name or nickname starts so, whatever the case and width, in order of name.
std::vector<NamedUser> users_named(store::Sql& sql, std::string_view start, std::size_t limit);

// A user whom a report or the audit log mentions. Writing needs only the id.
struct Mention {
  User user;  // once deleted, with the name that they had when last mentioned
  bool deleted = false;
};

struct Report {
  std::string id;
  Mention reporter;
  Mention user;
  std::string reason;
  std::string chat;  // a JSON array
  Ms created_at = 0;
  bool resolved = false;
  std::string note;
};

void add_report(store::Sql& sql, const Report& report);
// Newest first.
Page<Report> list_reports(store::Sql& sql, bool resolved, const PageRequest& page);
// Gives the id of the user reported, unless there is no such report.
std::optional<std::string> resolve_report(store::Sql& sql, const std::string& report_id,
                                          const std::string& note);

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
