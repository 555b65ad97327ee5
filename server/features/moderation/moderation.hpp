#pragma once

#include <string>
#include <vector>

#include "server/delivery/online.hpp"
#include "server/features/accounts/passwords.hpp"
#include "server/features/moderation/audit_log.hpp"
#include "server/features/moderation/sanction_table.hpp"

namespace qiguan::moderation {

// What admins do to the site and its users. The caller has made sure that they are one. Tasks
// throw Refusal or Unavailable.
class Moderation final : private cluster::Membership::Listener {
 public:
  Moderation(Loop& loop, const Clock& clock, store::Database& database, cluster::Bus& bus,
             cluster::Membership& membership, accounts::Directory& directory, accounts::Passwords& passwords,
             accounts::SiteRules& rules, const delivery::Presence& presence, delivery::Online& online,
             AuditLog& audit);
  // Told on every node.
  void on_guests_barred(std::function<void()> remove_watchers) {
    remove_guest_watchers_ = std::move(remove_watchers);
  }

  // Yields to the reading that starts if another node tells of a change meanwhile.
  Task<> load_rules();

  // A duration of 0 lifts these two.
  Task<> mute(AuditContext context, std::string user_id, Ms duration_ms);
  Task<> ban(AuditContext context, std::string user_id, Ms duration_ms, bool with_addresses);
  Task<> set_guest_rights(AuditContext context, GuestRights rights);
  Task<> reset_password(AuditContext context, std::string account, std::string password);
  Task<> resolve_report(AuditContext context, std::string report_id);

 private:
  void on_settled() override;
  Task<> share_rules(std::vector<std::string> changed_addresses);
  void enforce_rules();

  Loop& loop_;
  const Clock& clock_;
  store::Database& database_;
  cluster::Bus& bus_;
  accounts::Directory& directory_;
  accounts::Passwords& passwords_;
  accounts::SiteRules& rules_;
  const delivery::Presence& presence_;
  delivery::Online& online_;
  AuditLog& audit_;
  std::int64_t changes_heard_ = 0;
  std::function<void()> remove_guest_watchers_;
};

// Throws Refusal if there is none.
Account account_named(store::Sql& sql, const std::string& name);

// For the command line. Needs a transaction; throws Refusal for an unknown account.
void set_admin(store::Sql& sql, const std::string& account, bool admin, Ms now_ms);

}  // namespace qiguan::moderation
