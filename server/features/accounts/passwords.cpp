#include "server/features/accounts/passwords.hpp"

#include <array>
#include <vector>

#include "common/text/strings.hpp"
#include "server/base/unicode.hpp"
#include "server/features/accounts/names.hpp"

namespace qiguan::accounts {
namespace {

using Purpose = CodeSubject::Purpose;

Refusal wrong_password() {
  return {Code::unauthenticated, "The account or the password is wrong.", "wrong_password"};
}

}  // namespace

Refusal registration_is_closed() {
  return {Code::forbidden, "This site takes no new accounts.", "registration_closed"};
}

Task<std::string> Passwords::hash(std::string address, std::string password) {
  const PasswordQueue::Turn turn = co_await queue_.enter(std::move(address));
  co_return co_await queue_.hash(turn, std::move(password));
}

// A guess is counted beforehand, so that many nodes at once gain nothing, and taken back unless it was wrong.
// That happens in the address's turn, so those who wait don't count. An account under attack allows each
// address fewer guesses, but never none: no stranger elsewhere can lock its owner out.
Task<> Passwords::verify(const PasswordQueue::Turn& turn, std::string who, std::string address,
                         std::string known_hash, std::string password) {
  constexpr Ms kWindowMs = 15 * kMinuteMs;
  const std::array<std::string, 3> keys{"guesser " + address, "guessed " + who,
                                        "both " + address + ' ' + who};
  std::vector<std::int64_t> counts;
  std::exception_ptr failure;
  bool wrong = false;
  try {
    for (const std::string& key : keys) {
      const std::int64_t count = co_await throttle_.count(key, kWindowMs);
      counts.push_back(count);
    }
    if (counts[0] > 200 || counts[2] > (counts[1] > 50 ? 2 : 10)) throw too_many_attempts();
    wrong = !co_await queue_.matches(turn, std::move(known_hash), std::move(password));
  } catch (const std::exception&) {
    failure = std::current_exception();
  }
  if (wrong) throw wrong_password();
  for (std::size_t i = 0; i < counts.size(); ++i)
    co_await store::if_possible(throttle_.give_back(keys[i], kWindowMs));
  if (failure) std::rethrow_exception(failure);
}

Task<Login> Passwords::issue_token(std::string address, std::function<std::string(store::Sql&)> identify) {
  Login login = co_await logins_.log_in(std::move(address), std::move(identify));
  emails_.note_password_login(login.token_hash);
  co_return login;
}

Task<> Passwords::mail_registration_code(Identity caller, std::string email) {
  if (!registration_open_) throw registration_is_closed();
  co_await codes_.admit(Purpose::registration, email, caller.address);
  CodeSubject subject{Purpose::registration, email};
  co_await codes_.send(std::move(subject), email);
}

Task<Login> Passwords::sign_up(Identity caller, Registration form) {
  co_await throttle_.take("accounts from " + caller.address, 200, kHourMs);
  if (!registration_open_) throw registration_is_closed();
  std::optional<MailCode> code;
  CodeSubject subject{Purpose::registration, form.email};
  if (!form.email.empty()) code = co_await codes_.guess(std::move(subject), form.code, caller.address);
  const std::string password_hash = co_await hash(caller.address, form.password);
  const Ms now = clock_.wall_ms();
  co_return co_await issue_token(caller.address, [&](store::Sql& sql) {
    require_free_name(sql, form.account, "");
    User user = Logins::newcomer(sql, caller, now);
    require_free_name(sql, form.name, user.id);
    user.name = first_nickname(sql, user.id, form.name.empty() ? form.account : form.name, now);
    user.guest = false;
    set_account_name(sql, user.id, form.account);
    set_password_hash(sql, user.id, password_hash);
    save_user(sql, user);
    if (code) take_email(sql, user.id, *code);
    return user.id;
  });
}

Task<Login> Passwords::log_in(Identity caller, std::string account_or_email, std::string password) {
  const std::string typed = folded(text::trim(account_or_email));
  const PasswordQueue::Turn turn = co_await queue_.enter(caller.address);
  std::optional<std::string> user_id;
  const std::string known_hash = co_await database_.read([&](store::Sql& sql) {
    user_id =
        typed.find('@') == std::string::npos ? user_id_of_account(sql, typed) : user_id_of_email(sql, typed);
    return user_id ? password_hash_of(sql, *user_id) : "";
  });
  co_await verify(turn, user_id.value_or('?' + typed), caller.address, known_hash, password);
  co_return co_await issue_token(caller.address, [&](store::Sql& sql) {
    if (password_hash_of(sql, *user_id) != known_hash) throw wrong_password();  // it was reset meanwhile
    logins_.bring_battles(sql, caller, *user_id);
    return *user_id;
  });
}

Task<bool> Passwords::confirm(Identity caller, std::string password) {
  const std::string known_hash =
      co_await database_.read([&](store::Sql& sql) { return password_hash_of(sql, caller.user->id); });
  if (known_hash.empty()) co_return false;
  const PasswordQueue::Turn turn = co_await queue_.enter(caller.address);
  co_await verify(turn, caller.user->id, caller.address, known_hash, std::move(password));
  co_return true;
}

Task<> Passwords::change(Identity caller, std::string old_password, std::string password) {
  co_await confirm(caller, std::move(old_password));
  const std::string password_hash = co_await hash(caller.address, std::move(password));
  const Ms now = clock_.wall_ms();
  co_await directory_.change([&](store::Sql& sql) {
    const std::string& user_id = caller.user->id;
    if (!get_account(sql, user_id).tokens.contains(caller.token_hash)) throw wrong_password();  // likewise
    set_password_hash(sql, user_id, password_hash);
    erase_tokens_but(sql, user_id, caller.token_hash);
    drop_waiting_email(sql, user_id, caller.token_hash, now);
    return user_id;
  });
}

Task<> Passwords::replace(std::string address, std::string password,
                          std::function<std::string(store::Sql&)> identify) {
  const std::string password_hash = co_await hash(std::move(address), std::move(password));
  const Ms now = clock_.wall_ms();
  co_await directory_.change([&](store::Sql& sql) {
    std::string user_id = identify(sql);
    set_password_hash(sql, user_id, password_hash);
    erase_tokens_but(sql, user_id, "");
    drop_waiting_email(sql, user_id, "", now);
    return user_id;
  });
}

Task<> Passwords::reset(Identity caller, std::string email, std::string code, std::string password) {
  CodeSubject subject{Purpose::reset, email};
  const MailCode right = co_await codes_.guess(std::move(subject), std::move(code), caller.address);
  const Ms now = clock_.wall_ms();
  co_await replace(caller.address, std::move(password), [&](store::Sql& sql) {
    MailCodes::use_up(sql, right);
    const auto user_id = user_id_for_reset(sql, email, now);
    if (!user_id) throw Refusal(Code::expired, "That address can no longer reset a password.");
    return *user_id;
  });
}

}  // namespace qiguan::accounts
