#pragma once

#include <optional>
#include <string>

#include "server/features/accounts/logins.hpp"
#include "server/features/accounts/mail_codes.hpp"

namespace qiguan::accounts {

// An account's email address, and its power to reset the password. A stolen token must not gain that power,
// so an address that is bound without the password waits for it. Tasks throw Refusal or Unavailable.
class Emails {
 public:
  static constexpr Ms kWaitMs = 7 * kDayMs;
  static constexpr Ms kFreshLoginMs = 15 * kMinuteMs;

  Emails(Loop& loop, const Clock& clock, store::Database& database, store::LiveStore& live, MailCodes& codes)
      : loop_(loop), clock_(clock), database_(database), live_(live), codes_(codes) {}

  // For a token that was just issued for a password, and for a while is as good as one.
  void note_password_login(const std::string& token_hash);

  Task<> mail_binding_code(Identity caller, std::string email, bool gave_password);
  Task<> bind(Identity caller, std::string code);
  Task<> mail_reset_code(Identity caller, std::string email);

 private:
  Task<> mail_reset_code_if_allowed(std::string email);

  Loop& loop_;
  const Clock& clock_;
  store::Database& database_;
  store::LiveStore& live_;
  MailCodes& codes_;
};

// The user whose password that address may reset.
std::optional<std::string> user_id_for_reset(store::Sql& sql, const std::string& email, Ms now_ms);

// These need a transaction.

// Uses the code up, and gives the user its address.
void take_email(store::Sql& sql, const std::string& user_id, const MailCode& code);
// For a new password: unbinds an address that still waits, unless the login that stays has bound it.
void drop_waiting_email(store::Sql& sql, const std::string& user_id, const std::string& kept_token_hash,
                        Ms now_ms);

}  // namespace qiguan::accounts
