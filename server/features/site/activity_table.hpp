#pragma once

#include <cstdint>
#include <vector>

#include "server/base/time.hpp"
#include "server/store/sql.hpp"

// How busy the site was, hour by hour.

namespace qiguan::site {

struct Hour {
  Ms starts_at = 0;
  std::int64_t online = 0;   // the most that any sample found
  std::int64_t battles = 0;  // that ended in it
  std::int64_t database_bytes = 0;
};

// Brings this hour and the one before up to date, and forgets those that are too old. Needs a transaction.
void record_activity(store::Sql& sql, Ms now_ms, std::int64_t online);
// Those of the last 30 days in which the site ran, oldest first.
std::vector<Hour> recent_hours(store::Sql& sql, Ms now_ms);

}  // namespace qiguan::site
