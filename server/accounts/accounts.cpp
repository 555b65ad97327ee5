#include "server/accounts/accounts.hpp"

#include <array>
#include <utility>

#include <fmt/core.h>
#include <sodium.h>
#include <nlohmann/json.hpp>

#include "common/text/strings.hpp"
#include "server/base/random.hpp"
#include "server/base/unicode.hpp"

namespace qiguan::accounts {
namespace {

constexpr std::size_t token_length = 40;  // 200 bits
constexpr std::uint32_t builtin_avatars = 12;
constexpr Ms cache_lifetime_ms = 3 * day_ms;

// A token is random enough to need no salt or slow hash.
std::string hash_of(std::string_view token) {
  std::array<unsigned char, 20> digest{};
  crypto_generichash(digest.data(), digest.size(), reinterpret_cast<const unsigned char*>(token.data()),
                     token.size(), nullptr, 0);
  std::array<char, 2 * digest.size() + 1> hex{};
  return sodium_bin2hex(hex.data(), hex.size(), digest.data(), digest.size());
}

std::string token_key(const std::string& token_hash) {
  return "token:" + token_hash;
}

std::string user_key(const std::string& user_id) {
  return "user:" + user_id;
}

std::string cache_text(const User& user) {
  return nlohmann::json{{"name", user.name}, {"avatar", user.avatar}, {"guest", user.guest}}.dump();
}

Task<> if_possible(Task<> task) {
  try {
    co_await std::move(task);
  } catch (const Unavailable&) {
    // The database has it all, and the rooms report the outage.
  }
}

}  // namespace

std::string checked_name(std::string_view name) {
  name = text::trim(name);
  if (!has_visible_character(name) || count_characters(name) > max_name_characters ||
      has_control_character(name)) {
    throw Refusal(Code::bad_request,
                  fmt::format("A name has 1 to {} characters, on one line.", max_name_characters),
                  "bad_name");
  }
  return std::string(name);
}

Task<Credentials> Accounts::new_guest(std::optional<std::string> name) {
  const Ms now = clock_.now_ms();
  Credentials guest{{new_id(now), name.value_or(fmt::format("棋友{:04}", random_below(10000))),
                     fmt::format("builtin:{}", random_below(builtin_avatars))},
                    random_word(token_length)};
  const std::string token_hash = hash_of(guest.token);
  co_await suspend<>([&](Resume<> resume) {
    unsaved_.push_back({guest.user, token_hash, now});
    unsaved_waiters_.push_back(std::move(resume));
    if (!std::exchange(saving_, true)) spawn(loop_, save_new_guests());
  });
  cache(guest.user, token_hash);
  co_return guest;
}

Task<> Accounts::save_new_guests() {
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

Task<User> Accounts::resume(std::string token) {
  const std::string token_hash = hash_of(token);
  std::optional<User> user = co_await cached_user(token_hash);
  if (!user)
    user = co_await database_.read([&](store::Sql& sql) { return find_token_user(sql, token_hash); });
  if (!user) throw Refusal(Code::unauthenticated, "That token is not valid.");
  cache(*user, token_hash);
  co_return *user;
}

Task<> Accounts::rename(User renamed) {
  co_await database_.write([&](store::Sql& sql) { rename_user(sql, renamed.id, renamed.name); });
  co_await live_.cache_put(user_key(renamed.id), cache_text(renamed), cache_lifetime_ms);
}

Task<std::optional<User>> Accounts::cached_user(std::string token_hash) {
  try {
    const auto id = co_await live_.cache_find(token_key(token_hash));
    if (!id) co_return std::nullopt;
    const auto text = co_await live_.cache_find(user_key(*id));
    if (!text) co_return std::nullopt;
    const auto cached = nlohmann::json::parse(*text);
    co_return User{*id, cached.at("name"), cached.at("avatar"), cached.at("guest")};
  } catch (const Unavailable&) {
    co_return std::nullopt;
  }
}

void Accounts::cache(const User& user, const std::string& token_hash) {
  spawn(loop_, if_possible(live_.cache_put(token_key(token_hash), user.id, cache_lifetime_ms)));
  spawn(loop_, if_possible(live_.cache_put(user_key(user.id), cache_text(user), cache_lifetime_ms)));
}

}  // namespace qiguan::accounts
