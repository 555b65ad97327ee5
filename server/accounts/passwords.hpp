#pragma once

#include <functional>
#include <string>

#include "server/accounts/logins.hpp"
#include "server/accounts/mail_codes.hpp"

namespace qiguan::accounts {

struct Registration {
  std::string account;
  std::string password;
  std::string email;  // empty for none
  std::string code;
};

// Accounts with a password, and the email address that can reset it. Tasks throw Refusal or Unavailable.
class Passwords {
 public:
  Passwords(Loop& loop, const Clock& clock, store::Database& database, Directory& directory, Logins& logins,
            MailCodes& codes, Throttle& throttle, bool registration_open)
      : loop_(loop),
        clock_(clock),
        database_(database),
        directory_(directory),
        logins_(logins),
        codes_(codes),
        throttle_(throttle),
        registration_open_(registration_open),
        hasher_(loop, "the hasher of passwords") {}

  Task<> mail_registration_code(Caller caller, std::string email);
  // A guest keeps their id, and so their battles.
  Task<Login> sign_up(Caller caller, Registration form);
  Task<Login> log_in(Caller caller, std::string account_or_email, std::string password);

  // Throws unless this is the caller's password, or they have none.
  Task<> confirm(Caller caller, std::string password);
  // Ends the caller's other logins.
  Task<> change(Caller caller, std::string old_password, std::string password);
  // Ends all the logins of the user whose id `identify` returns, in one transaction with it.
  Task<> replace(std::string password, std::function<std::string(store::Sql&)> identify);

  Task<> mail_binding_code(Caller caller, std::string email);
  Task<> bind_email(Caller caller, std::string code);
  Task<> mail_reset_code(Caller caller, std::string email);
  Task<> reset(Caller caller, std::string email, std::string code, std::string password);

 private:
  Task<std::string> hash(std::string password);
  Task<> verify(std::string who, std::string address, std::string known_hash, std::string password);
  Task<> mail_reset_code_if_known(std::string email);

  Loop& loop_;
  const Clock& clock_;
  store::Database& database_;
  Directory& directory_;
  Logins& logins_;
  MailCodes& codes_;
  Throttle& throttle_;
  bool registration_open_;
  Worker hasher_;
};

Refusal registration_is_closed();

}  // namespace qiguan::accounts
