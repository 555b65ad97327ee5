#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "server/features/accounts/directory.hpp"
#include "server/features/accounts/throttle.hpp"
#include "server/rpc/account_hooks.hpp"

namespace qiguan::accounts {

struct Login {
  Account account;
  std::string token;
  std::string token_hash;
};

// Who is asking, and from where.
struct Identity {
  std::optional<User> user;  // if logged in
  std::string token_hash;
  std::string address;
};

// `reason` may be empty.
Refusal banned(std::string message, Ms until, std::string reason = {});

// Tokens. One lives for `token_ms` from when it was last used. Tasks throw Refusal or Unavailable.
class Logins {
 public:
  static constexpr std::size_t kMaxTokens = 100;  // of a user; the one unused for longest gives way

  Logins(Loop& loop, const Clock& clock, store::Database& database, Directory& directory, Throttle& throttle,
         const rpc::AccountHooks& hooks, Ms token_ms, std::int64_t guests_per_address)
      : loop_(loop),
        clock_(clock),
        database_(database),
        directory_(directory),
        throttle_(throttle),
        hooks_(hooks),
        token_ms_(token_ms),
        guests_per_address_(guests_per_address) {}

  Task<Login> new_guest(std::optional<std::string> name, std::string address);
  Task<Login> resume(std::string token, std::string address);
  Task<> log_out(Identity caller, bool everywhere);

  // Gives a token to the user whose id `identify` returns, in one transaction with it.
  Task<Login> log_in(std::string address, std::function<std::string(store::Sql&)> identify);
  // For `identify`: the guest who is calling, or else a new user, about to be registered.
  static User newcomer(store::Sql& sql, const Identity& caller, Ms now_ms);
  // For `identify`: gives the user the battles of the guest who is calling, if it is one.
  void bring_battles(store::Sql& sql, const Identity& caller, const std::string& user_id) const;

 private:
  Task<> save_new_guests();
  Task<> renew(Visit visit);

  Loop& loop_;
  const Clock& clock_;
  store::Database& database_;
  Directory& directory_;
  Throttle& throttle_;
  const rpc::AccountHooks& hooks_;
  Ms token_ms_;
  std::int64_t guests_per_address_;  // an hour
  // Guests who arrive during one commit share the next. There is at most one for each connection.
  std::vector<NewGuest> unsaved_;
  std::vector<Resume<>> unsaved_waiters_;
  bool saving_ = false;
  int renewals_ = 0;
};

}  // namespace qiguan::accounts
