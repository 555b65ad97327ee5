#include "server/features/accounts/logins.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "server/base/random.hpp"
#include "server/features/accounts/api_token.hpp"
#include "server/features/accounts/names.hpp"
#include "server/features/accounts/secrets.hpp"

namespace qiguan::accounts {
namespace {

// A token starts with its user's id, so that one lookup finds both.
std::string new_token(const std::string& user_id) {
  return user_id + '.' + random_word(32);  // 160 bits
}

User new_user(Ms now_ms) {
  return {new_id(now_ms), random_name(), builtin_avatar(random_below(kBuiltinAvatars))};
}

void require_not_banned(const Account& account, Ms now_ms) {
  if (now_ms < account.banned_until)
    throw banned("You are banned for now.", account.banned_until, account.ban_reason);
}

}  // namespace

Refusal banned(std::string message, Ms until, std::string reason) {
  Refusal refusal(Code::forbidden, std::move(message), "banned");
  refusal.until = until;
  refusal.reason = std::move(reason);
  return refusal;
}

Task<Login> Logins::new_guest(std::optional<std::string> name, std::string address) {
  co_await store::if_possible(throttle_.take("guests from " + address, guests_per_address_, kHourMs));
  const Ms now = clock_.wall_ms();
  Login login{{.user = new_user(now)}};
  User& user = login.account.user;
  if (name) {
    co_await database_.read([&](store::Sql& sql) { require_free_name(sql, *name, ""); });
    user.name = *name;
  }
  login.token = new_token(user.id);
  login.token_hash = quick_hash(login.token);
  login.account.tokens[login.token_hash] = now + token_ms_;
  co_await suspend<>([&](Resume<> resume) {
    unsaved_.push_back({user, {user.id, login.token_hash, now + token_ms_, address}, now});
    unsaved_waiters_.push_back(std::move(resume));
    if (!std::exchange(saving_, true)) spawn(loop_, save_new_guests());
  });
  directory_.keep_copy(login.account);
  co_return login;
}

Task<> Logins::save_new_guests() {
  while (!unsaved_.empty()) {
    const auto guests = std::exchange(unsaved_, {});
    const auto waiters = std::exchange(unsaved_waiters_, {});
    std::exception_ptr failure;
    try {
      co_await database_.write([&](store::Sql& sql) { add_guests(sql, guests); });
    } catch (const std::exception&) {
      failure = std::current_exception();
    }
    for (const Resume<>& resume : waiters) resume(failure, {});
  }
  saving_ = false;
}

Task<Login> Logins::resume(std::string token, std::string address) {
  auto account = co_await directory_.find(token.substr(0, token.find('.')));
  const std::string hash = hash_of_token(token);
  const Ms now = clock_.wall_ms();
  const Ms life_left = account && account->tokens.contains(hash) ? account->tokens.at(hash) - now : 0;
  if (life_left <= 0) throw Refusal(Code::unauthenticated, "That token is not valid.");
  require_not_banned(*account, now);

  // When a crowd comes back at once, only tokens that can't wait add to the database's work.
  const bool due = token_ms_ - life_left > std::min(kDayMs, token_ms_ / 10);
  if (due && (renewals_ == 0 || life_left < token_ms_ / 2)) {
    spawn(loop_, renew({account->user.id, hash, now + token_ms_, std::move(address)}));
  }
  co_return Login{std::move(*account), std::move(token), hash};
}

Task<> Logins::renew(Visit visit) {
  ++renewals_;
  try {
    co_await directory_.change([&](store::Sql& sql) { return renew_token(sql, visit); });
  } catch (const Unavailable&) {
    // The next resume tries again.
  }
  --renewals_;
}

Task<> Logins::log_out(Identity caller, bool everywhere) {
  co_await directory_.change([&](store::Sql& sql) {
    everywhere ? erase_tokens_but(sql, caller.user->id, "")
               : erase_token(sql, caller.user->id, caller.token_hash);
    return caller.user->id;
  });
}

Task<Login> Logins::log_in(std::string address, std::function<std::string(store::Sql&)> identify) {
  const Ms now = clock_.wall_ms();
  Login login;
  login.account = co_await directory_.change([&](store::Sql& sql) {
    std::string user_id = identify(sql);
    const Account account = get_account(sql, user_id);
    require_not_banned(account, now);
    if (account.tokens.size() >= kMaxTokens) {
      const auto by_expiry = [](const auto& token) { return token.second; };
      erase_token(sql, user_id, std::ranges::min_element(account.tokens, {}, by_expiry)->first);
    }
    login.token = new_token(user_id);
    login.token_hash = quick_hash(login.token);
    save_visit(sql, {user_id, login.token_hash, now + token_ms_, address});
    return user_id;
  });
  co_return login;
}

User Logins::newcomer(store::Sql& sql, const Identity& caller, Ms now_ms) {
  // Read again: another tab may have registered this guest meanwhile.
  const auto guest = caller.user ? find_account(sql, caller.user->id) : std::nullopt;
  if (guest && guest->user.guest) {
    erase_tokens_but(sql, guest->user.id, "");  // whoever had the guest's does not get the account
    return guest->user;
  }
  User user = new_user(now_ms);
  add_guests(sql, std::array{NewGuest{user, {user.id}, now_ms}});
  return user;
}

void Logins::bring_battles(store::Sql& sql, const Identity& caller, const std::string& user_id) const {
  if (!caller.user || !caller.user->guest) return;
  const auto guest = find_account(sql, caller.user->id);  // likewise
  if (!guest || !guest->user.guest) return;
  for (const auto& merge : hooks_.merged) merge(sql, guest->user.id, user_id);
}

}  // namespace qiguan::accounts
