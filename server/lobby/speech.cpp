#include "server/lobby/speech.hpp"

namespace qiguan::lobby {

Task<bool> Speech::take(std::string user_id, Rate rate) {
  if (!take_here(user_id, rate)) co_return false;
  co_return co_await take_among_nodes(std::move(user_id), 1, rate.burst, rate.burst * rate.every_ms);
}

Task<bool> Speech::take_invite_to(const std::string& user_id) {
  return take("invites-to:" + user_id, {.burst = 10, .every_ms = kSecondMs});
}

Task<bool> Speech::take_as_player(const std::string& user_id, std::size_t bytes) {
  return take_bytes("player:" + user_id, {.burst = 16'000, .per_second = 2'000}, bytes);
}

Task<bool> Speech::take_as_watcher(std::string user_id, std::string room_id, std::size_t bytes) {
  const ByteRate each{.burst = 5'000, .per_second = 400};
  const ByteRate all{.burst = 10'000, .per_second = 1'500};
  const bool has_share = co_await take_bytes("watcher:" + user_id, each, bytes);
  if (!has_share) co_return false;
  co_return co_await take_bytes("watchers-of:" + room_id, all, bytes);
}

Task<bool> Speech::take_bytes(std::string key, ByteRate limit, std::size_t bytes) {
  const auto amount = static_cast<std::int64_t>(bytes);
  const Rate of_such_messages{static_cast<int>(limit.burst / amount), amount * kSecondMs / limit.per_second};
  if (!take_here(key, of_such_messages)) co_return false;
  co_return co_await take_among_nodes(std::move(key), amount, limit.burst,
                                      limit.burst * kSecondMs / limit.per_second);
}

bool Speech::take_here(const std::string& key, Rate rate) {
  const Ms now = clock_.now_ms();
  return allowances_.of(key, now).take(rate, now);
}

Task<bool> Speech::take_among_nodes(std::string key, std::int64_t amount, std::int64_t limit, Ms window_ms) {
  if (membership_.is_alone()) co_return true;
  try {
    const std::int64_t lately = co_await live_.cache_add("speech:" + key, amount, window_ms);
    co_return lately <= limit;
  } catch (const Unavailable&) {
    co_return true;
  }
}

}  // namespace qiguan::lobby
