#include "server/lobby/speech.hpp"

namespace qiguan::lobby {

Task<bool> Speech::take(std::string user_id, Rate rate) {
  const Ms now = clock_.now_ms();
  if (allowances_.size() >= prune_at_) {
    std::erase_if(allowances_, [&](const auto& entry) { return entry.second.is_full(now); });
    prune_at_ = 2 * allowances_.size() + 1024;
  }
  if (!allowances_[user_id].take(rate, now)) co_return false;
  if (membership_.is_alone()) co_return true;
  try {
    const std::int64_t lately = co_await live_.cache_add("speech:" + user_id, 1, rate.burst * rate.every_ms);
    co_return lately <= rate.burst;
  } catch (const Unavailable&) {
    co_return true;
  }
}

}  // namespace qiguan::lobby
