#include "server/features/accounts/throttle.hpp"

#include "server/features/accounts/secrets.hpp"

namespace qiguan::accounts {
namespace {

// Hashed, since what people type as their account is sometimes their password.
std::string count_key(const std::string& key) {
  return "count:" + quick_hash(key);
}

}  // namespace

Refusal too_many_attempts() {
  return {Code::rate_limited, "There were too many attempts; try again later.", "too_many_attempts"};
}

Task<std::int64_t> Throttle::count(std::string key, Ms window_ms, std::int64_t amount) {
  if (!enabled_) co_return 0;
  co_return co_await live_.cache_add(count_key(key), amount, window_ms);
}

Task<> Throttle::take(std::string key, std::int64_t limit, Ms window_ms, std::int64_t amount) {
  const std::int64_t attempts = co_await count(std::move(key), window_ms, amount);
  if (attempts > limit) throw too_many_attempts();
}

Task<> Throttle::give_back(std::string key, Ms window_ms) {
  if (enabled_) co_await live_.cache_add(count_key(key), -1, window_ms);
}

}  // namespace qiguan::accounts
