#pragma once

#include "server/features/accounts/account_sync.hpp"
#include "server/features/accounts/login_flow.hpp"
#include "server/features/accounts/options.hpp"
#include "server/features/accounts/passwords.hpp"
#include "server/features/accounts/profiles.hpp"
#include "server/features/accounts/qq_login.hpp"
#include "server/rpc/registry.hpp"

namespace qiguan::accounts {

// Guests and accounts: logging in, passwords, email, names and blocks.
class Module {
 public:
  Module(Loop& loop, Clock& clock, store::LiveStore& live, store::Database& database, cluster::Bus& bus,
         cluster::Membership& membership, rooms::Rooms& rooms, archive::Archiver& archiver,
         delivery::Presence& presence, const words::WordList& words, const rpc::AccountHooks& hooks,
         const rpc::Options& site, const Options& options);

  void install(Registry& registry);
  // As if the user had deleted themselves. Throws Refusal or Unavailable.
  Task<> erase(std::string user_id) { return profiles_.erase(std::move(user_id)); }

  // For a caller without a connection, who shows a token with each request.
  Task<> log_in_with(std::string token, Caller& caller);
  // For one who shows none, but may read what any guest could.
  Task<> log_in_anonymously(Caller& caller);

  SiteRules rules;
  Throttle throttle;
  Directory directory;

 private:
  void install_auth_routes(Registry& registry);
  void install_account_routes(Registry& registry);

  const words::WordList& words_;
  const rpc::Options& site_;
  bool needs_consent_;
  Logins logins_;
  MailCodes codes_;
  QqLogin qq_;
  Profiles profiles_;
  LoginFlow flow_;
  AccountSync sync_;

 public:
  Passwords passwords;
};

}  // namespace qiguan::accounts
