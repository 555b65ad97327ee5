#include "server/moderation/moderation.hpp"

#include <fmt/core.h>

#include "server/cluster/messages.hpp"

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

store::Account named(store::Sql& sql, const std::string& account) {
  const auto user_id = user_id_of_account(sql, account);
  if (!user_id) throw Refusal(Code::not_found, fmt::format("There is no account {}.", account));
  return get_account(sql, *user_id);
}

void require_no_admin(const store::Account& account) {
  if (account.admin) throw Refusal(Code::forbidden, "That user is an admin.", "is_admin");
}

}  // namespace

std::string describe(GuestRights rights) {
  return fmt::format("chat: {}, watch: {}", rights.chat, rights.watch);
}

std::string target_of(const rooms::Room& room) {
  return room.terms.is_private ? "a private room" : room.id;
}

std::vector<User> players_of(const rooms::Room& room) {
  std::vector<User> players;
  for (const auto& seat : room.seats) {
    if (seat) players.push_back(seat->user);
  }
  return players;
}

void set_admin(store::Sql& sql, const std::string& account, bool admin, Ms now_ms) {
  const std::string user_id = named(sql, account).user.id;
  store::set_admin(sql, user_id, admin);
  add_audit_entry(sql, {{}, admin ? "admin.grant" : "admin.revoke", user_id, "", now_ms});
}

Moderation::Moderation(Loop& loop, const Clock& clock, store::Database& database, cluster::Bus& bus,
                       cluster::Membership& membership, accounts::Directory& directory,
                       accounts::Passwords& passwords, lobby::Lobby& lobby, const lobby::Presence& presence,
                       lobby::Online& online)
    : loop_(loop),
      clock_(clock),
      database_(database),
      bus_(bus),
      directory_(directory),
      passwords_(passwords),
      lobby_(lobby),
      presence_(presence),
      online_(online) {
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

Task<> Moderation::share_rules(store::SiteRules before) {
  RulesChanged change{rules_.guests};
  for (const auto& [address, until] : rules_.banned_addresses) {
    if (before.banned_addresses[address] != until) change.bans.push_back({address, until});
    before.banned_addresses.erase(address);
  }
  for (const auto& [address, until] : before.banned_addresses) change.bans.push_back({address, 0});
  cluster::tell(bus_, cluster::kHallChannel, change);
  co_await store::if_possible(bus_.catch_up());  // so that the others have it before the admin has a reply
}

void Moderation::enforce_rules() {
  if (!rules_.guests.watch) remove_guest_watchers_();
  if (rules_.banned_addresses.empty()) return;
  presence_.for_each([&](const lobby::Visitor& visitor) {
    for (const lobby::Link& link : visitor.links) {
      if (visitor.account.user.guest && is_banned(link.address))
        link.connection->close(net::kBanned, "Your address is banned.");
    }
  });
}

store::AuditEntry Moderation::entry_of(const Deed& deed, std::string target) const {
  store::AuditEntry entry{{deed.admin}, deed.action, std::move(target), deed.note, clock_.wall_ms()};
  for (const User& user : deed.users) entry.users.push_back({user});
  return entry;
}

Task<std::int64_t> Moderation::record(Deed deed, std::string target) {
  const store::AuditEntry entry = entry_of(deed, std::move(target));
  co_return co_await database_.write([&](store::Sql& sql) { return add_audit_entry(sql, entry); });
}

Task<rooms::RoomView> Moderation::record_and_run(Deed deed, std::string target,
                                                 Task<rooms::RoomView> action) {
  const std::int64_t entry_id = co_await record(std::move(deed), std::move(target));
  co_return co_await run_recorded(entry_id, std::move(action));
}

// After Unavailable the outcome is unknown, so the entry stays.
Task<rooms::RoomView> Moderation::run_recorded(std::int64_t entry_id, Task<rooms::RoomView> action) {
  std::exception_ptr refusal;
  try {
    co_return co_await std::move(action);
  } catch (const Refusal&) {
    refusal = std::current_exception();
  }
  co_await store::if_possible(database_.write([&](store::Sql& sql) { erase_audit_entry(sql, entry_id); }));
  std::rethrow_exception(refusal);
}

Task<> Moderation::load_rules() {
  const Ms now = clock_.wall_ms();
  // Among the writes, so that it can't bring back what one of them has just changed.
  for (std::int64_t heard = -1; heard != changes_heard_;) {  // nor what another node has
    heard = changes_heard_;
    store::SiteRules rules =
        co_await database_.write([&](store::Sql& sql) { return load_site_rules(sql, now); });
    if (heard == changes_heard_) rules_ = std::move(rules);
  }
  enforce_rules();
}

Ms Moderation::end_of_ban(const std::string& address) const {
  const auto ban = rules_.banned_addresses.find(address);
  return ban == rules_.banned_addresses.end() ? 0 : ban->second;
}

Task<> Moderation::mute(Deed deed, std::string user_id, Ms duration_ms) {
  deed.note = fmt::format("{} ms. {}", duration_ms, deed.note);
  const store::AuditEntry entry = entry_of(deed, user_id);
  co_await directory_.change([&](store::Sql& sql) {
    const store::Account account = get_account(sql, user_id);
    if (duration_ms > 0) require_no_admin(account);
    set_muted_until(sql, user_id, duration_ms == 0 ? 0 : entry.created_at + duration_ms);
    add_audit_entry(sql, entry);
    return user_id;
  });
}

Task<> Moderation::ban(Deed deed, std::string user_id, Ms duration_ms, bool with_addresses) {
  const std::string reason = deed.note;
  deed.note = fmt::format("{} ms{}. {}", duration_ms, with_addresses ? ", with addresses" : "", deed.note);
  const store::AuditEntry entry = entry_of(deed, user_id);
  std::vector<std::string> addresses;
  if (with_addresses) {
    const std::optional<lobby::Sighting> sighting = co_await online_.find(user_id);
    if (sighting) addresses = sighting->addresses;
  }
  co_await directory_.change([&](store::Sql& sql) {
    const store::Account account = get_account(sql, user_id);
    if (duration_ms > 0) require_no_admin(account);
    addresses.push_back(last_address_of(sql, user_id));
    if (!with_addresses || duration_ms == 0) addresses.clear();
    set_banned_until(sql, user_id, duration_ms == 0 ? 0 : entry.created_at + duration_ms, reason, addresses);
    add_audit_entry(sql, entry);
    return user_id;
  });
  store::SiteRules before = rules_;
  co_await load_rules();
  co_await share_rules(std::move(before));
}

Task<> Moderation::set_guest_rights(Deed deed, GuestRights rights) {
  deed.note = describe(rights);
  const store::AuditEntry entry = entry_of(deed, "");
  co_await database_.write([&](store::Sql& sql) {
    store::set_guest_rights(sql, rights);
    add_audit_entry(sql, entry);
  });
  rules_.guests = rights;
  enforce_rules();
  co_await share_rules(rules_);
}

Task<> Moderation::reset_password(Deed deed, std::string account, std::string password) {
  store::AuditEntry entry = entry_of(deed, "");
  co_await passwords_.replace("", std::move(password), [&](store::Sql& sql) {
    const store::Account owner = named(sql, account);
    require_no_admin(owner);
    entry.target = owner.user.id;
    add_audit_entry(sql, entry);
    return owner.user.id;
  });
}

Task<> Moderation::resolve_report(Deed deed, std::string report_id) {
  store::AuditEntry entry = entry_of(deed, report_id);
  co_await database_.write([&](store::Sql& sql) {
    const auto reported_id = store::resolve_report(sql, report_id, deed.note);
    if (!reported_id) throw Refusal(Code::not_found, "There is no such report.");
    entry.users.assign(1, {.user = {*reported_id}});
    add_audit_entry(sql, entry);
  });
}

Task<rooms::RoomView> Moderation::open_table(Deed deed, std::vector<std::string> accounts, Terms terms) {
  rooms::SeatPair pair{.arranged = true};
  co_await database_.read([&](store::Sql& sql) {
    pair.users = {named(sql, accounts[0]).user, named(sql, accounts[1]).user};
  });
  if (pair.users[0].id == pair.users[1].id)
    throw Refusal(Code::bad_request, "A table needs two different players.");
  deed.note = accounts[0] + " and " + accounts[1];
  deed.users.assign(pair.users.begin(), pair.users.end());
  const std::int64_t entry_id = co_await record(std::move(deed), "");  // the room has no id yet
  const rooms::RoomView room = co_await run_recorded(entry_id, seat_pair(std::move(terms), std::move(pair)));
  const std::string target = target_of(*room);
  co_await store::if_possible(
      database_.write([&](store::Sql& sql) { set_audit_target(sql, entry_id, target); }));
  co_return room;
}

Task<rooms::RoomView> Moderation::seat_pair(Terms terms, rooms::SeatPair pair) {
  for (const User& user : pair.users) co_await lobby_.make_free(user.id);
  co_return co_await lobby_.open(std::move(terms), std::move(pair));
}

}  // namespace qiguan::moderation
