#include "server/accounts/passwords.hpp"

#include <array>

#include "common/text/strings.hpp"
#include "server/accounts/names.hpp"
#include "server/accounts/secrets.hpp"
#include "server/base/unicode.hpp"

namespace qiguan::accounts {
namespace {

using Purpose = CodeSubject::Purpose;

Refusal wrong_password() {
  return {Code::unauthenticated, "The account or the password is wrong.", "wrong_password"};
}

// Only one who has shown that the address is theirs learns that it is taken.
void take_email(store::Sql& sql, const std::string& user_id, const store::MailCode& code) {
  MailCodes::use_up(sql, code);
  if (user_id_of_email(sql, code.email).value_or(user_id) != user_id) {
    throw Refusal(Code::conflict, "That address belongs to another account.", "email_taken");
  }
  set_email(sql, user_id, code.email);
}

}  // namespace

Refusal registration_is_closed() {
  return {Code::forbidden, "This site takes no new accounts.", "registration_closed"};
}

Task<std::string> Passwords::hash(std::string password) {
  co_return co_await hasher_.run([&] { return hash_password(password); });
}

// Guesses are counted beforehand, so that many at once gain nothing. An account under attack allows each
// address fewer, but never none: no stranger elsewhere can lock its owner out.
Task<> Passwords::verify(std::string who, std::string address, std::string known_hash, std::string password) {
  constexpr Ms kWindowMs = 15 * kMinuteMs;
  const std::array<std::string, 3> keys{"guesser " + address, "guessed " + who,
                                        "both " + address + ' ' + who};
  co_await throttle_.take(keys[0], 200, kWindowMs);
  const std::int64_t at_account = co_await throttle_.count(keys[1], kWindowMs);
  co_await throttle_.take(keys[2], at_account > 50 ? 2 : 10, kWindowMs);
  const bool right = co_await hasher_.run([&] { return is_password(known_hash, password); });
  if (!right) throw wrong_password();
  for (const std::string& key : keys) co_await throttle_.give_back(key, kWindowMs);
}

Task<> Passwords::mail_registration_code(Caller caller, std::string email) {
  if (!registration_open_) throw registration_is_closed();
  co_await codes_.admit(Purpose::registration, email, caller.address);
  CodeSubject subject{Purpose::registration, email};
  co_await codes_.send(std::move(subject), email);
}

Task<Login> Passwords::sign_up(Caller caller, Registration form) {
  co_await throttle_.take("accounts from " + caller.address, 200, kHourMs);
  if (!registration_open_) throw registration_is_closed();
  std::optional<store::MailCode> code;
  CodeSubject subject{Purpose::registration, form.email};
  if (!form.email.empty()) code = co_await codes_.guess(std::move(subject), form.code, caller.address);
  const std::string password_hash = co_await hash(form.password);
  const Ms now = clock_.wall_ms();
  co_return co_await logins_.log_in(caller.address, [&](store::Sql& sql) {
    require_free_name(sql, form.account, "");
    User user = Logins::newcomer(sql, caller, now);
    user.name = form.account;
    user.guest = false;
    set_account_name(sql, user.id, form.account);
    set_password_hash(sql, user.id, password_hash);
    save_user(sql, user);
    if (code) take_email(sql, user.id, *code);
    return user.id;
  });
}

Task<Login> Passwords::log_in(Caller caller, std::string account_or_email, std::string password) {
  const std::string typed = folded(text::trim(account_or_email));
  std::optional<std::string> user_id;
  const std::string known_hash = co_await database_.read([&](store::Sql& sql) {
    user_id =
        typed.find('@') == std::string::npos ? user_id_of_account(sql, typed) : user_id_of_email(sql, typed);
    return user_id ? password_hash_of(sql, *user_id) : "";
  });
  co_await verify(user_id.value_or('?' + typed), caller.address, known_hash, password);
  co_return co_await logins_.log_in(caller.address, [&](store::Sql& sql) {
    if (password_hash_of(sql, *user_id) != known_hash) throw wrong_password();  // it was reset meanwhile
    return *user_id;
  });
}

Task<> Passwords::confirm(Caller caller, std::string password) {
  const std::string known_hash =
      co_await database_.read([&](store::Sql& sql) { return password_hash_of(sql, caller.user->id); });
  if (!known_hash.empty()) co_await verify(caller.user->id, caller.address, known_hash, std::move(password));
}

Task<> Passwords::change(Caller caller, std::string old_password, std::string password) {
  co_await confirm(caller, std::move(old_password));
  const std::string password_hash = co_await hash(std::move(password));
  co_await directory_.change([&](store::Sql& sql) {
    const std::string& user_id = caller.user->id;
    if (!get_account(sql, user_id).tokens.contains(caller.token_hash)) throw wrong_password();  // likewise
    set_password_hash(sql, user_id, password_hash);
    erase_tokens_but(sql, user_id, caller.token_hash);
    return user_id;
  });
}

Task<> Passwords::replace(std::string password, std::function<std::string(store::Sql&)> identify) {
  const std::string password_hash = co_await hash(std::move(password));
  co_await directory_.change([&](store::Sql& sql) {
    std::string user_id = identify(sql);
    set_password_hash(sql, user_id, password_hash);
    erase_tokens_but(sql, user_id, "");
    return user_id;
  });
}

Task<> Passwords::mail_binding_code(Caller caller, std::string email) {
  co_await codes_.admit(Purpose::binding, email, caller.address);
  CodeSubject subject{Purpose::binding, caller.user->id};
  co_await codes_.send(std::move(subject), email);
}

Task<> Passwords::bind_email(Caller caller, std::string code) {
  CodeSubject subject{Purpose::binding, caller.user->id};
  const store::MailCode right = co_await codes_.guess(std::move(subject), std::move(code), caller.address);
  co_await database_.write([&](store::Sql& sql) { take_email(sql, caller.user->id, right); });
}

Task<> Passwords::mail_reset_code(Caller caller, std::string email) {
  co_await codes_.admit(Purpose::reset, email, caller.address);
  // Not waited for, or the time taken would tell whether the address is known.
  spawn(loop_, store::if_possible(mail_reset_code_if_known(std::move(email))));
}

Task<> Passwords::mail_reset_code_if_known(std::string email) {
  const auto user_id = co_await database_.read([&](store::Sql& sql) { return user_id_of_email(sql, email); });
  CodeSubject subject{Purpose::reset, email};
  if (user_id) co_await codes_.send(std::move(subject), email);
}

Task<> Passwords::reset(Caller caller, std::string email, std::string code, std::string password) {
  CodeSubject subject{Purpose::reset, email};
  const store::MailCode right = co_await codes_.guess(std::move(subject), std::move(code), caller.address);
  co_await replace(std::move(password), [&](store::Sql& sql) {
    MailCodes::use_up(sql, right);
    const auto user_id = user_id_of_email(sql, email);
    if (!user_id) throw Refusal(Code::expired, "That address no longer belongs to an account.");
    return *user_id;
  });
}

}  // namespace qiguan::accounts
