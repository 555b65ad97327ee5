#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "server/base/clock.hpp"
#include "server/features/accounts/account_table.hpp"
#include "server/store/database.hpp"
#include "server/store/live_store.hpp"

namespace qiguan::accounts {

// The way to read and change accounts. The database has the last word, as Redis can come back with older
// data. The live store's copy serves while the database is down or slow, so that players get back to their
// battles. It never says who is an admin.
class Directory {
 public:
  static constexpr Ms kPatienceMs = 200;  // with the database, where there is a copy

  Directory(Loop& loop, Clock& clock, store::Database& database, store::LiveStore& live);

  // Hears of each change. An account that was erased comes with its id alone.
  void on_changed(std::function<void(const Account&)> tell) { tell_ = std::move(tell); }

  // Hears of each change made here once the live store has it, which is the time to tell other nodes.
  void on_copied(std::function<void(const Account&)> tell) { tell_copied_ = std::move(tell); }

  Task<std::optional<Account>> find(std::string user_id);
  // Throws Refusal where there is no such user.
  Task<Account> get(std::string user_id);
  // Always asks the database, so that a grant or a revocation holds at once.
  Task<bool> is_admin(std::string user_id);
  // For a request that users may make too: while the database is down, nobody is an admin.
  Task<bool> may_act_as_admin(User user);

  // Runs `job`, which returns the id of the user that it changed, in a transaction.
  Task<Account> change(std::function<std::string(store::Sql&)> job);
  // For an account that is known to be current.
  void keep_copy(const Account& account);

 private:
  Task<std::optional<Account>> read(std::string user_id, const std::optional<Account>& overtaken);
  Task<std::optional<Account>> read_or(std::string user_id, Account copy);
  Task<std::optional<Account>> read_database(std::string user_id);
  Task<> send_copy(std::string user_id);

  Loop& loop_;
  Clock& clock_;
  store::Database& database_;
  store::LiveStore& live_;
  std::function<void(const Account&)> tell_;
  std::function<void(const Account&)> tell_copied_;
  // Changes that the live store may not have yet; a stale copy would keep a revoked token alive.
  std::map<std::string, Account> unsent_;
  // Where each lookup under way wants to hear of a change that overtakes it.
  std::multimap<std::string, std::shared_ptr<std::optional<Account>>> lookups_;
  Alarm resend_;
};

}  // namespace qiguan::accounts
