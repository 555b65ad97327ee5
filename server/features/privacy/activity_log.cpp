#include "server/features/privacy/activity_log.hpp"

#include <algorithm>
#include <utility>

#include <spdlog/spdlog.h>

#include "server/base/delay.hpp"

namespace qiguan::privacy {

void ActivityLog::add(const char* kind, const rpc::Caller& caller, const std::string& place,
                      const std::string& text) {
  if (keep_ms_ == 0 || unsaved_.size() == kMaxUnsaved) return;
  unsaved_.push_back(
      {0, clock_.wall_ms(), kind, caller.user().id, caller.user().name, caller.address(), place, text});
  if (unsaved_.size() == kMaxUnsaved)
    spdlog::error("Chat and logins go unrecorded until the database is back.");
  if (!std::exchange(saving_, true)) spawn(loop_, save());
}

Task<> ActivityLog::save() {
  constexpr std::ptrdiff_t kBatch = 500;
  while (!unsaved_.empty()) {
    const std::vector batch(unsaved_.begin(), unsaved_.begin() + std::min(kBatch, std::ssize(unsaved_)));
    try {
      co_await database_.write([&](store::Sql& sql) { add_activities(sql, batch); });
      unsaved_.erase(unsaved_.begin(), unsaved_.begin() + std::ssize(batch));
      continue;
    } catch (const Unavailable&) {
      // An entry twice is better than none.
    }
    co_await delay(clock_, kSecondMs);
  }
  saving_ = false;
}

Task<Page<Activity>> ActivityLog::find(ActivitySearch search) {
  const Ms since = clock_.wall_ms() - keep_ms_;
  co_return co_await database_.read([&](store::Sql& sql) { return find_activities(sql, search, since); });
}

Task<> ActivityLog::erase_expired() {
  const Ms before = clock_.wall_ms() - keep_ms_;
  for (bool more = true; more;)
    more = co_await database_.write([&](store::Sql& sql) { return erase_activities_before(sql, before); });
}

}  // namespace qiguan::privacy
