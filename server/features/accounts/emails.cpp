#include "server/features/accounts/emails.hpp"

#include "server/features/accounts/email_wait_table.hpp"

namespace qiguan::accounts {
namespace {

std::string password_login_key(const std::string& token_hash) {
  return "password-login:" + token_hash;
}

// It holds the address whose code was asked for with the password.
std::string trusted_binding_key(const std::string& user_id) {
  return "trusted-binding:" + user_id;
}

// For a mail that is not waited for. Its failure has been logged.
Task<> ignoring_failure(Task<> mailing) {
  try {
    co_await store::if_possible(std::move(mailing));
  } catch (const Refusal&) {
    co_return;
  }
}

}  // namespace

std::optional<std::string> user_id_for_reset(store::Sql& sql, const std::string& email, Ms now_ms) {
  auto user_id = user_id_of_email(sql, email);
  if (!user_id) return user_id_of_former_email(sql, email, now_ms);
  return find_email_wait(sql, *user_id, now_ms) ? std::nullopt : user_id;
}

// Only one who has shown that the address is theirs learns that it is taken.
void take_email(store::Sql& sql, const std::string& user_id, const MailCode& code) {
  MailCodes::use_up(sql, code);
  if (user_id_of_email(sql, code.email).value_or(user_id) != user_id) {
    throw Refusal(Code::conflict, "That address belongs to another account.", "email_taken");
  }
  set_email(sql, user_id, code.email);
  forget_former_email(sql, code.email);
}

void drop_waiting_email(store::Sql& sql, const std::string& user_id, const std::string& kept_token_hash,
                        Ms now_ms) {
  const auto wait = find_email_wait(sql, user_id, now_ms);
  if (wait && wait->token_hash != kept_token_hash) undo_email_change(sql, *wait);
}

// Not waited for: a guest's connection must take its new token in this turn, or it is closed for the old one.
void Emails::note_password_login(const std::string& token_hash) {
  spawn(loop_, store::if_possible(live_.cache_put(password_login_key(token_hash), "yes", kFreshLoginMs)));
}

Task<> Emails::mail_binding_code(Identity caller, std::string email, bool gave_password) {
  co_await codes_.admit(CodeSubject::Purpose::binding, email, caller.address);
  const auto fresh_login = co_await live_.cache_find(password_login_key(caller.token_hash));
  if (gave_password || fresh_login)
    co_await live_.cache_put(trusted_binding_key(caller.user->id), email, codes_.lifetime_ms() + kMinuteMs);
  CodeSubject subject{CodeSubject::Purpose::binding, caller.user->id};
  co_await codes_.send(std::move(subject), email);
}

Task<> Emails::bind(Identity caller, std::string code) {
  const std::string& user_id = caller.user->id;
  CodeSubject subject{CodeSubject::Purpose::binding, user_id};
  const MailCode right = co_await codes_.guess(std::move(subject), std::move(code), caller.address);
  const auto trusted_email = co_await live_.cache_find(trusted_binding_key(user_id));
  const bool trusted = trusted_email == right.email;
  const Ms now = clock_.wall_ms();
  std::string to_tell;
  co_await database_.write([&](store::Sql& sql) {
    const Account account = get_account(sql, user_id);
    if (!account.tokens.contains(caller.token_hash)) throw Refusal(Code::unauthenticated, "Log in first.");
    // Binding twice must not push the owner's address out.
    const auto wait = find_email_wait(sql, user_id, now);
    const std::string former = wait ? wait->former_email : account.email;
    take_email(sql, user_id, right);
    to_tell = right.email == former || right.email == account.email ? "" : former;
    if (trusted || right.email == former) {
      erase_email_wait(sql, user_id);
    } else if (right.email != account.email) {
      save_email_wait(sql, {user_id, former, caller.token_hash, now + kWaitMs});
    }
  });
  if (!to_tell.empty())
    spawn(loop_, ignoring_failure(codes_.tell_of_new_address(to_tell, trusted ? 0 : kWaitMs)));
}

Task<> Emails::mail_reset_code(Identity caller, std::string email) {
  co_await codes_.admit(CodeSubject::Purpose::reset, email, caller.address);
  // Not waited for, or the time taken would tell whether the address is known.
  spawn(loop_, ignoring_failure(mail_reset_code_if_allowed(std::move(email))));
}

Task<> Emails::mail_reset_code_if_allowed(std::string email) {
  const Ms now = clock_.wall_ms();
  const auto user_id =
      co_await database_.read([&](store::Sql& sql) { return user_id_for_reset(sql, email, now); });
  CodeSubject subject{CodeSubject::Purpose::reset, email};
  if (user_id) co_await codes_.send(std::move(subject), email);
}

}  // namespace qiguan::accounts
