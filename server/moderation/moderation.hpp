#pragma once

#include <string>
#include <vector>

#include "server/accounts/passwords.hpp"
#include "server/lobby/lobby.hpp"
#include "server/lobby/online.hpp"
#include "server/store/moderation_table.hpp"

namespace qiguan::moderation {

// An admin's action, as the audit log will have it.
struct Deed {
  User admin;
  std::string action;
  std::string note;
  std::vector<User> users;  // whom it concerns, if its target is no user
};

// What admins do to the site and its users. The caller has made sure that they are one. Each action enters
// the audit log in its own transaction, or else before it is done. Tasks throw Refusal or Unavailable.
class Moderation final : private cluster::Membership::Listener {
 public:
  Moderation(Loop& loop, const Clock& clock, store::Database& database, cluster::Bus& bus,
             cluster::Membership& membership, accounts::Directory& directory, accounts::Passwords& passwords,
             lobby::Lobby& lobby, const lobby::Presence& presence, lobby::Online& online);
  // Told on every node.
  void on_guests_barred(std::function<void()> remove_watchers) {
    remove_guest_watchers_ = std::move(remove_watchers);
  }

  Task<> load_rules();
  GuestRights guest_rights() const { return rules_.guests; }
  // Keeps out guests and new accounts. Accounts that share the address, as in a school, are not hit.
  bool is_banned(const std::string& address) const { return clock_.wall_ms() < end_of_ban(address); }
  // 0 or past if there is none.
  Ms end_of_ban(const std::string& address) const;

  // A duration of 0 lifts these two.
  Task<> mute(Deed deed, std::string user_id, Ms duration_ms);
  Task<> ban(Deed deed, std::string user_id, Ms duration_ms, bool with_addresses);
  Task<> set_guest_rights(Deed deed, GuestRights rights);
  Task<> reset_password(Deed deed, std::string account, std::string password);
  Task<> resolve_report(Deed deed, std::string report_id);
  // Seats two accounts, in that order.
  Task<rooms::RoomView> open_table(Deed deed, std::vector<std::string> accounts, Terms terms);

  // For an action that is not in the database, and comes next. Gives the entry's id.
  Task<std::int64_t> record(Deed deed, std::string target);
  // Records and then runs an action on a room. The entry goes again if the action is refused.
  Task<rooms::RoomView> record_and_run(Deed deed, std::string target, Task<rooms::RoomView> action);

 private:
  void on_settled() override;
  store::AuditEntry entry_of(const Deed& deed, std::string target) const;
  Task<rooms::RoomView> run_recorded(std::int64_t entry_id, Task<rooms::RoomView> action);
  Task<rooms::RoomView> seat_pair(Terms terms, rooms::SeatPair pair);
  Task<> share_rules(store::SiteRules before);
  void enforce_rules();

  Loop& loop_;
  const Clock& clock_;
  store::Database& database_;
  cluster::Bus& bus_;
  accounts::Directory& directory_;
  accounts::Passwords& passwords_;
  lobby::Lobby& lobby_;
  const lobby::Presence& presence_;
  lobby::Online& online_;
  store::SiteRules rules_;
  std::int64_t changes_heard_ = 0;
  std::function<void()> remove_guest_watchers_;
};

// For the audit log.
std::string describe(GuestRights rights);
// A private room's id is its key, and stays out of the log.
std::string target_of(const rooms::Room& room);
std::vector<User> players_of(const rooms::Room& room);

// For the command line. Needs a transaction; throws Refusal for an unknown account.
void set_admin(store::Sql& sql, const std::string& account, bool admin, Ms now_ms);

}  // namespace qiguan::moderation
