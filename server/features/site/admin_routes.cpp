#include <sodium.h>

#include "server/cluster/roster.hpp"
#include "server/features/site/activity_table.hpp"
#include "server/features/site/module.hpp"

namespace qiguan::site {
namespace {

constexpr Ms kSampleEveryMs = 5 * kMinuteMs;

Task<std::int64_t> sample_activity(const Clock& clock, store::LiveStore& live, store::Database& database) {
  std::vector<std::string> rosters{cluster::kOnlineRoster};
  const std::vector<std::int64_t> sizes = co_await live.roster_sizes(std::move(rosters));
  const Ms now = clock.wall_ms();
  co_await database.write([&](store::Sql& sql) { record_activity(sql, now, sizes.at(0)); });
  co_return sizes.at(0);
}

Task<> keep_sampling(const Clock& clock, store::LiveStore& live, store::Database& database) {
  co_await sample_activity(clock, live, database);
}

Task<> show_overview(const Clock& clock, store::LiveStore& live, store::Database& database,
                     const StorageReport& report, Caller&, NoFields, JsonWriter& reply) {
  const std::int64_t online = co_await sample_activity(clock, live, database);
  const Ms now = clock.wall_ms();
  const std::vector<Hour> hours =
      co_await database.read([&](store::Sql& sql) { return recent_hours(sql, now); });
  reply.field("online", online).objects("hours", hours, [&](const Hour& hour) {
    reply.field("starts_at", hour.starts_at).field("online", hour.online).field("battles", hour.battles);
    reply.field("database_bytes", hour.database_bytes);
  });
  const Storage storage = report();
  reply.field("free_bytes", storage.free_bytes).field("backs_up", storage.backs_up);
  reply.field("last_backup_at", storage.last_backup_at)
      .field("last_backup_failed", storage.last_backup_failed);
}

bool is_code(const std::string& given, const std::string& code) {
  return !code.empty() && given.size() == code.size() &&
         sodium_memcmp(given.data(), code.data(), code.size()) == 0;
}

Task<> claim_site(std::string& code, accounts::Directory& directory, const moderation::AuditLog& audit,
                  Caller& caller, const std::string& given, JsonWriter&) {
  const Refusal spent(Code::forbidden, "That link is wrong, or the site has its admin already.",
                      "wrong_code");
  if (!is_code(given, code)) throw Refusal(spent);
  std::string user_id = caller.user().id;
  const moderation::AuditEntry entry = audit.entry_of(moderation::audit_context_of(caller), user_id);
  co_await directory.change([&](store::Sql& sql) {
    if (accounts::has_other_admin(sql, "")) throw Refusal(spent);
    accounts::set_admin(sql, user_id, true);
    moderation::add_audit_entry(sql, entry);
    return user_id;
  });
  code.clear();
}

}  // namespace

void Module::install_admin_routes(Registry& registry) {
  registry.route({"admin.overview", Access::admin, Order::concurrent}, rpc::no_fields, show_overview, clock_,
                 live_, database_, storage_);
  registry.route({"site.claim", Access::account, Order::sequential, RateClass::login},
                 rpc::text_field("code"), claim_site, first_admin_code_, accounts_.directory, audit_);
  registry.on_leader_every(kSampleEveryMs, [this] { return keep_sampling(clock_, live_, database_); });
}

}  // namespace qiguan::site
