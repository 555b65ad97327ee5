#include "server/accounts/qq_login.hpp"

#include <spdlog/spdlog.h>

#include "server/accounts/names.hpp"
#include "server/accounts/passwords.hpp"
#include "server/base/random.hpp"
#include "server/base/unicode.hpp"

namespace qiguan::accounts {
namespace {

constexpr Ms kTimeToReturnMs = 10 * kMinuteMs;
constexpr std::size_t kSuffixCharacters = 5;

// The starter is part of the key, so that nobody can be tricked into finishing another's login.
std::string state_key(const Caller& caller, const std::string& state) {
  return "qq:" + (caller.user ? caller.user->id : "") + ':' + state;
}

std::string free_variant_of(store::Sql& sql, const std::string& wanted) {
  std::string name = wanted;
  while (holder_of_name(sql, name)) {
    name = std::string(first_characters(wanted, kMaxNameCharacters - kSuffixCharacters)) + '_' +
           random_word(kSuffixCharacters - 1);
  }
  return name;
}

}  // namespace

void QqLogin::require_configured() const {
  if (options_.qq.app_id.empty())
    throw Refusal(Code::unavailable, "This site has no QQ login.", "qq_not_configured");
}

std::string QqLogin::usable_name(const std::string& nickname) const {
  try {
    return checked_name(first_characters(nickname, kMaxNameCharacters), words_);
  } catch (const Refusal&) {
    return random_name();
  }
}

Task<QqLogin::Departure> QqLogin::start(Caller caller) {
  require_configured();
  const std::string state = random_word(26);
  co_await live_.cache_put(state_key(caller, state), "open", kTimeToReturnMs);
  co_return Departure{qq_login_url(options_.qq, options_.redirect_uri, state), state};
}

Task<Login> QqLogin::finish(Caller caller, std::string code, std::string state, bool may_register) {
  require_configured();
  const auto open = co_await live_.cache_find(state_key(caller, state));
  if (!open)
    throw Refusal(Code::unauthenticated, "That QQ login was not started by you, or has expired.",
                  "wrong_state");
  co_await live_.cache_erase(state_key(caller, state));

  outside::QqIdentity identity;
  try {
    identity = co_await fetcher_.run([&] { return qq_identify(options_.qq, options_.redirect_uri, code); });
  } catch (const Unavailable& error) {
    spdlog::error("A QQ login failed: {}", error.what());
    throw;
  }
  const std::string name = usable_name(identity.nickname);
  const Ms now = clock_.wall_ms();
  co_return co_await logins_.log_in(caller.address, [&](store::Sql& sql) {
    if (auto known = user_id_of_qq(sql, identity.open_id)) return *known;
    if (!options_.registration_open || !may_register) throw registration_is_closed();
    User user = Logins::newcomer(sql, caller, now);
    user.name = free_variant_of(sql, name);
    if (!identity.avatar_url.empty()) user.avatar = identity.avatar_url;
    user.guest = false;
    set_qq(sql, user.id, identity.open_id);
    save_user(sql, user);
    return user.id;
  });
}

}  // namespace qiguan::accounts
