#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "server/archive/archiver.hpp"
#include "server/delivery/presence.hpp"
#include "server/features/accounts/directory.hpp"
#include "server/features/accounts/options.hpp"
#include "server/rpc/account_hooks.hpp"

namespace qiguan::accounts {

// What users change about themselves, and the end of those who leave. Tasks throw Refusal or Unavailable.
class Profiles {
 public:
  static constexpr std::size_t kMaxBlocks = 500;

  struct Details {
    Account account;
    std::vector<User> blocked;
    Ms email_waits_until = 0;
    bool has_password = false;
  };

  Profiles(Loop& loop, Clock& clock, store::Database& database, Directory& directory,
           archive::Archiver& archiver, const delivery::Presence& presence, const rpc::AccountHooks& hooks,
           const Options& options);

  Task<Details> details_of(std::string user_id);
  // These two give the user as they then are.
  Task<User> rename(std::string user_id, std::string name);
  Task<User> set_avatar(std::string user_id, std::string avatar);
  Task<> set_blocked(std::string user_id, std::string other_id, bool blocked);
  Task<> erase(std::string user_id);

  // Renews the tokens in use. Then erases expired tokens and codes, and guests who never played and whose
  // tokens have expired.
  Task<> purge();

 private:
  Task<User> edit(std::string user_id, std::function<void(store::Sql&, User&)> alter);
  // Those of open connections that end before that time.
  std::vector<Visit> tokens_in_use(Ms before) const;
  Task<> purge_and_plan();
  void erase_all_of(store::Sql& sql, const std::string& user_id) const;

  const Clock& clock_;
  store::Database& database_;
  Directory& directory_;
  archive::Archiver& archiver_;
  const delivery::Presence& presence_;
  const rpc::AccountHooks& hooks_;
  const Options& options_;
  Alarm next_purge_;
};

}  // namespace qiguan::accounts
