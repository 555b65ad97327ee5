#include "server/rpc/chat_rate_limiter.hpp"

namespace qiguan::rpc {

Task<bool> ChatRateLimiter::take(std::string key, Rate rate) {
  return take(std::move(key), rate, 1, rate.burst, rate.burst * rate.every_ms);
}

Task<bool> ChatRateLimiter::take_bytes(std::string key, ByteRate limit, std::size_t bytes) {
  const auto amount = static_cast<std::int64_t>(bytes);
  const Rate of_such_messages{static_cast<int>(limit.burst / amount), amount * kSecondMs / limit.per_second};
  return take(std::move(key), of_such_messages, amount, limit.burst,
              limit.burst * kSecondMs / limit.per_second);
}

Task<bool> ChatRateLimiter::take(std::string key, Rate rate, std::int64_t amount, std::int64_t limit,
                                 Ms window_ms) {
  if (!enabled_) co_return true;
  const Ms now = clock_.now_ms();
  if (!allowances_.of(key, now).take(rate, now)) co_return false;
  if (membership_.is_alone()) co_return true;
  try {
    const std::int64_t lately = co_await live_.cache_add("speech:" + key, amount, window_ms);
    co_return lately <= limit;
  } catch (const Unavailable&) {
    co_return true;
  }
}

}  // namespace qiguan::rpc
