#include "server/cluster/locks.hpp"

#include "server/base/delay.hpp"

namespace qiguan::cluster {

Task<AsyncMutex::Guard> Locks::take(std::string name) {
  constexpr Ms kLifetimeMs = 500;
  constexpr Ms kTryEveryMs = 5;
  if (membership_.is_alone() || !membership_.is_up()) co_return nullptr;
  const std::string key = "lock:" + name;
  for (;;) {
    const std::int64_t takers = co_await live_.cache_add(key, 1, kLifetimeMs);
    if (takers == 1) break;
    co_await delay(clock_, kTryEveryMs);
  }
  co_return AsyncMutex::Guard(this, [this, key, alive = std::weak_ptr(alive_)](void*) {
    if (!alive.expired()) spawn(loop_, store::if_possible(live_.cache_erase(key)));
  });
}

}  // namespace qiguan::cluster
