#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "server/features/privacy/activity_table.hpp"
#include "server/rpc/caller.hpp"
#include "server/store/database.hpp"

namespace qiguan::privacy {

// Keeps chat and logins for as long as the operator has set. They are written behind, in batches, so that
// neither waits for the database.
class ActivityLog {
 public:
  static constexpr std::size_t kMaxUnsaved = 50'000;

  ActivityLog(Loop& loop, Clock& clock, store::Database& database, Ms keep_ms)
      : loop_(loop), clock_(clock), database_(database), keep_ms_(keep_ms) {}

  Ms keep_ms() const { return keep_ms_; }
  void add(const char* kind, const rpc::Caller& caller, const std::string& place, const std::string& text);
  // These throw Unavailable.
  Task<Page<Activity>> find(ActivitySearch search);
  Task<> erase_expired();

 private:
  Task<> save();

  Loop& loop_;
  Clock& clock_;
  store::Database& database_;
  Ms keep_ms_;  // 0 keeps nothing
  std::vector<Activity> unsaved_;
  bool saving_ = false;
};

}  // namespace qiguan::privacy
