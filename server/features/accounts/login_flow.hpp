#pragma once

#include "server/archive/archiver.hpp"
#include "server/features/accounts/logins.hpp"
#include "server/features/accounts/site_rules.hpp"
#include "server/rpc/registry.hpp"

namespace qiguan::accounts {

Identity identity_of(const Caller& caller);

// What every way of logging in has in common. Tasks throw Refusal or Unavailable.
class LoginFlow {
 public:
  LoginFlow(const Clock& clock, cluster::Bus& bus, archive::Archiver& archiver, const SiteRules& rules,
            const rpc::AccountHooks& hooks)
      : clock_(clock), bus_(bus), archiver_(archiver), rules_(rules), hooks_(hooks) {}

  bool is_address_banned(const Caller& caller) const {
    return clock_.wall_ms() < rules_.end_of_ban(caller.address());
  }
  Task<> require_unbanned_address(const Caller& caller) const;
  // A guest's battles go to the account that they log in to, and the latest may not be in the database yet.
  Task<> save_battles_of_guest(const Caller& caller);
  Task<Login> resume(Logins& logins, const Caller& caller, std::string token) const;
  // Makes the login the caller's, and writes the reply, to which other features add.
  Task<> enter(Caller& caller, const Login& login, rpc::LoginKind kind, JsonWriter& reply);

 private:
  const Clock& clock_;
  cluster::Bus& bus_;
  archive::Archiver& archiver_;
  const SiteRules& rules_;
  const rpc::AccountHooks& hooks_;
};

}  // namespace qiguan::accounts
