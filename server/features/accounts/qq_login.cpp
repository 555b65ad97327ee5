#include "server/features/accounts/qq_login.hpp"

#include <spdlog/spdlog.h>

#include "server/base/random.hpp"
#include "server/base/unicode.hpp"
#include "server/features/accounts/names.hpp"
#include "server/features/accounts/passwords.hpp"

namespace qiguan::accounts {
namespace {

constexpr Ms kTimeToReturnMs = 10 * kMinuteMs;

// The starter is part of the key, so that nobody can be tricked into finishing another's login.
std::string state_key(const Identity& caller, const std::string& state) {
  return "qq:" + (caller.user ? caller.user->id : "") + ':' + state;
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

Task<QqLogin::Departure> QqLogin::start(Identity caller, bool mobile) {
  require_configured();
  const std::string state = random_word(26);
  co_await live_.cache_put(state_key(caller, state), "open", kTimeToReturnMs);
  co_return Departure{qq_login_url(options_.qq, options_.redirect_uri, state, mobile), state};
}

Task<Login> QqLogin::finish(Identity caller, std::string code, std::string state, bool may_register) {
  require_configured();
  const auto open = co_await live_.cache_find(state_key(caller, state));
  if (!open)
    throw Refusal(Code::unauthenticated, "That QQ login was not started by you, or has expired.",
                  "wrong_state");
  co_await live_.cache_erase(state_key(caller, state));

  integrations::QqIdentity identity;
  try {
    identity = co_await fetcher_.run([&] { return qq_identify(options_.qq, options_.redirect_uri, code); });
  } catch (const Unavailable& error) {
    spdlog::error("A QQ login failed: {}", error.what());
    throw;
  }
  if (!identity.profile_failure.empty()) spdlog::warn("QQ gave no profile: {}", identity.profile_failure);
  const std::string name = usable_name(identity.nickname);
  const Ms now = clock_.wall_ms();
  co_return co_await logins_.log_in(caller.address, [&](store::Sql& sql) {
    if (auto known = user_id_of_qq(sql, identity.open_id)) {
      logins_.bring_battles(sql, caller, *known);
      return *known;
    }
    if (!options_.registration_open || !may_register) throw registration_is_closed();
    if (!identity.profile_failure.empty())
      throw Refusal(Code::unavailable, "QQ did not give your nickname; try again.");
    User user = Logins::newcomer(sql, caller, now);
    user.name = first_nickname(sql, user.id, name, now);
    if (!identity.avatar_url.empty()) user.avatar = identity.avatar_url;
    user.guest = false;
    set_qq(sql, user.id, identity.open_id);
    save_user(sql, user);
    return user.id;
  });
}

}  // namespace qiguan::accounts
