#include "server/features/moderation/moderation.hpp"

#include <fmt/core.h>

#include "server/cluster/messages.hpp"
#include "server/features/moderation/report_table.hpp"
#include "server/features/ratings/ranking_table.hpp"

namespace qiguan::moderation {
namespace {

struct AddressBan {
  std::string address;
  Ms until = 0;
};

struct RulesChanged {
  static constexpr std::string_view kWireName = "RulesChanged";
  GuestRights guests;
  std::vector<AddressBan> bans;  // those that changed
};

void require_no_admin(const Account& account) {
  if (account.admin) throw Refusal(Code::forbidden, "That user is an admin.", "is_admin");
}

}  // namespace

Account account_named(store::Sql& sql, const std::string& name) {
  const auto user_id = accounts::user_id_of_account(sql, name);
  if (!user_id) throw Refusal(Code::not_found, fmt::format("There is no account {}.", name));
  return accounts::get_account(sql, *user_id);
}

void set_admin(store::Sql& sql, const std::string& account, bool admin, Ms now_ms) {
  const std::string user_id = account_named(sql, account).user.id;
  accounts::set_admin(sql, user_id, admin);
  add_audit_entry(sql, {{}, admin ? "admin.grant" : "admin.revoke", user_id, "", now_ms});
}

Moderation::Moderation(Loop& loop, const Clock& clock, store::Database& database, cluster::Bus& bus,
                       cluster::Membership& membership, accounts::Directory& directory,
                       accounts::Passwords& passwords, accounts::SiteRules& rules,
                       const delivery::Presence& presence, delivery::Online& online, AuditLog& audit)
    : loop_(loop),
      clock_(clock),
      database_(database),
      bus_(bus),
      directory_(directory),
      passwords_(passwords),
      rules_(rules),
      presence_(presence),
      online_(online),
      audit_(audit) {
  membership.add_listener(*this);
  cluster::listen<RulesChanged>(bus, [this](const RulesChanged& change, const std::string&) {
    // For the very next request. The database then has the last word, as changes can be told out of order.
    rules_.guests = change.guests;
    for (const AddressBan& ban : change.bans) rules_.banned_addresses[ban.address] = ban.until;
    ++changes_heard_;
    spawn(loop_, store::if_possible(load_rules()));
  });
}

void Moderation::on_settled() {
  spawn(loop_, store::if_possible(load_rules()));
}

Task<> Moderation::share_rules(std::vector<std::string> changed_addresses) {
  RulesChanged change{rules_.guests};
  for (const std::string& address : changed_addresses)
    change.bans.push_back({address, rules_.end_of_ban(address)});
  cluster::tell(bus_, cluster::kBroadcastChannel, change);
  co_await store::if_possible(bus_.catch_up());  // so that the others have it before the admin has a reply
}

void Moderation::enforce_rules() {
  if (!rules_.guests.watch) remove_guest_watchers_();
  if (rules_.banned_addresses.empty()) return;
  presence_.for_each([&](const delivery::OnlineUser& online_user) {
    for (const delivery::Link& link : online_user.links) {
      if (online_user.account.user.guest && clock_.wall_ms() < rules_.end_of_ban(link.address))
        link.connection->close(net::kBanned, "Your address is banned.");
    }
  });
}

Task<> Moderation::load_rules() {
  const Ms now = clock_.wall_ms();
  const std::int64_t heard = changes_heard_;
  // Among the writes, so that it can't bring back what one of them has just changed.
  accounts::SiteRules rules =
      co_await database_.write([&](store::Sql& sql) { return load_site_rules(sql, now); });
  if (heard == changes_heard_) rules_ = std::move(rules);
  enforce_rules();
}

Task<> Moderation::mute(AuditContext context, std::string user_id, Ms duration_ms) {
  context.note = fmt::format("{} ms. {}", duration_ms, context.note);
  const AuditEntry entry = audit_.entry_of(context, user_id);
  co_await directory_.change([&](store::Sql& sql) {
    const Account account = accounts::get_account(sql, user_id);
    if (duration_ms > 0) require_no_admin(account);
    set_muted_until(sql, user_id, duration_ms == 0 ? 0 : entry.created_at + duration_ms);
    add_audit_entry(sql, entry);
    return user_id;
  });
  co_await store::if_possible(bus_.catch_up());  // so that it holds on every node once the admin has a reply
}

Task<> Moderation::ban(AuditContext context, std::string user_id, Ms duration_ms, bool with_addresses) {
  const std::string reason = context.note;
  context.note =
      fmt::format("{} ms{}. {}", duration_ms, with_addresses ? ", with addresses" : "", context.note);
  const AuditEntry entry = audit_.entry_of(context, user_id);
  std::vector<std::string> addresses;
  if (with_addresses) {
    const std::optional<delivery::PresenceEntry> seen = co_await online_.find(user_id);
    if (seen) addresses = seen->addresses;
  }
  std::vector<std::string> changed;
  co_await directory_.change([&](store::Sql& sql) {
    const Account account = accounts::get_account(sql, user_id);
    if (duration_ms > 0) require_no_admin(account);
    addresses.push_back(last_address_of(sql, user_id));
    if (!with_addresses || duration_ms == 0) addresses.clear();
    changed = set_banned_until(sql, user_id, duration_ms == 0 ? 0 : entry.created_at + duration_ms, reason,
                               addresses);
    ratings::rerank(sql, {user_id}, entry.created_at);
    add_audit_entry(sql, entry);
    return user_id;
  });
  for (std::int64_t heard = -1; heard != changes_heard_;) {  // the ban must hold before the reply
    heard = changes_heard_;
    co_await load_rules();
  }
  co_await share_rules(std::move(changed));
}

Task<> Moderation::set_guest_rights(AuditContext context, GuestRights rights) {
  context.note = describe(rights);
  const AuditEntry entry = audit_.entry_of(context, "");
  co_await database_.write([&](store::Sql& sql) {
    moderation::set_guest_rights(sql, rights);
    add_audit_entry(sql, entry);
  });
  rules_.guests = rights;
  enforce_rules();
  std::vector<std::string> no_addresses;
  co_await share_rules(std::move(no_addresses));
}

Task<> Moderation::reset_password(AuditContext context, std::string account, std::string password) {
  AuditEntry entry = audit_.entry_of(context, "");
  co_await passwords_.replace("", std::move(password), [&](store::Sql& sql) {
    const Account owner = account_named(sql, account);
    require_no_admin(owner);
    entry.target = owner.user.id;
    add_audit_entry(sql, entry);
    return owner.user.id;
  });
}

Task<> Moderation::resolve_report(AuditContext context, std::string report_id) {
  AuditEntry entry = audit_.entry_of(context, report_id);
  co_await database_.write([&](store::Sql& sql) {
    const auto reported_id = moderation::resolve_report(sql, report_id, context.note);
    if (!reported_id) throw Refusal(Code::not_found, "There is no such report.");
    entry.users.assign(1, {.user = {*reported_id}});
    add_audit_entry(sql, entry);
  });
}

}  // namespace qiguan::moderation
