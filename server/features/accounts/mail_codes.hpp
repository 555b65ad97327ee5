#pragma once

#include <cstdint>
#include <string>

#include "server/base/worker.hpp"
#include "server/features/accounts/code_table.hpp"
#include "server/features/accounts/options.hpp"
#include "server/features/accounts/throttle.hpp"
#include "server/integrations/mail.hpp"
#include "server/store/database.hpp"

namespace qiguan::accounts {

// What a code is for. A user's code for binding is theirs; the others belong to the address.
struct CodeSubject {
  enum class Purpose : std::uint8_t { registration, binding, reset };
  Purpose purpose;
  std::string owner;  // a user id or an email address

  std::string key() const;
};

// Six digits sent by mail, which expire, work once and allow few guesses. Tasks throw Refusal or Unavailable.
class MailCodes {
 public:
  static constexpr std::int64_t kMaxGuesses = 5;

  MailCodes(Loop& loop, const Clock& clock, store::Database& database, Throttle& throttle,
            const Options& options)
      : clock_(clock),
        database_(database),
        throttle_(throttle),
        mail_(options.mail),
        site_name_(options.site_name),
        code_ms_(options.code_ms),
        mailer_(loop, "the mailer") {}

  // Says whether mail may be sent now, the same for any address, known or not.
  Task<> admit(CodeSubject::Purpose purpose, std::string email, std::string client_address);
  Task<> send(CodeSubject subject, std::string email);
  Ms lifetime_ms() const { return code_ms_; }
  // To an account's former address, which can still reset the password for `wait_ms`.
  Task<> tell_of_new_address(const std::string& former_email, Ms wait_ms);

  // Counts a guess, and gives the code if it was right.
  Task<MailCode> guess(CodeSubject subject, std::string digits, std::string client_address);
  // In the transaction that does what the code allows.
  static void use_up(store::Sql& sql, const MailCode& code);

 private:
  Task<> deliver(integrations::Mail mail);

  const Clock& clock_;
  store::Database& database_;
  Throttle& throttle_;
  integrations::MailSettings mail_;
  std::string site_name_;
  Ms code_ms_;
  Worker mailer_;
};

}  // namespace qiguan::accounts
