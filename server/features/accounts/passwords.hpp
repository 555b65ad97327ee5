#pragma once

#include <functional>
#include <optional>
#include <string>

#include "server/features/accounts/emails.hpp"
#include "server/features/accounts/password_queue.hpp"

namespace qiguan::accounts {

struct Registration {
  std::string account;
  std::string password;
  std::string email;  // empty for none
  std::string code;
  std::string name;  // the nickname; empty for the account name
};

// Accounts with a password. Tasks throw Refusal or Unavailable.
class Passwords {
 public:
  Passwords(Loop& loop, const Clock& clock, store::Database& database, store::LiveStore& live,
            Directory& directory, Logins& logins, MailCodes& codes, Throttle& throttle,
            bool registration_open)
      : clock_(clock),
        database_(database),
        directory_(directory),
        logins_(logins),
        codes_(codes),
        throttle_(throttle),
        registration_open_(registration_open),
        emails_(loop, clock, database, live, codes),
        queue_(loop) {}

  Emails& emails() { return emails_; }

  Task<> mail_registration_code(Identity caller, std::string email);
  // A guest keeps their id, and so their battles.
  Task<Login> sign_up(Identity caller, Registration form);
  // A guest's battles go to the account.
  Task<Login> log_in(Identity caller, std::string account_or_email, std::string password);

  // Throws unless this is the caller's password, or they have none. Says whether they have one.
  Task<bool> confirm(Identity caller, std::string password);
  // Ends the caller's other logins.
  Task<> change(Identity caller, std::string old_password, std::string password);
  // Ends all the logins of the user whose id `identify` returns, in one transaction with it. `address` is the
  // requester's, and empty for an admin.
  Task<> replace(std::string address, std::string password, std::function<std::string(store::Sql&)> identify);
  Task<> reset(Identity caller, std::string email, std::string code, std::string password);
  // In the turn of that address.
  Task<std::string> hash(std::string address, std::string password);

 private:
  Task<> verify(const PasswordQueue::Turn& turn, std::string who, std::string address, std::string known_hash,
                std::string password);
  Task<Login> issue_token(std::string address, std::function<std::string(store::Sql&)> identify);

  const Clock& clock_;
  store::Database& database_;
  Directory& directory_;
  Logins& logins_;
  MailCodes& codes_;
  Throttle& throttle_;
  bool registration_open_;
  Emails emails_;
  PasswordQueue queue_;
};

Refusal registration_is_closed();

}  // namespace qiguan::accounts
