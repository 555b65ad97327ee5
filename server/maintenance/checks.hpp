#pragma once

#include <string>

#include "server/maintenance/data_folder.hpp"
#include "server/maintenance/findings.hpp"
#include "server/store/address.hpp"

// Whether a server could use a store. They change nothing, and may run beside one.

namespace qiguan::maintenance {

void check_data_folder(const DataFolder& folder, Findings& findings);
// A move is to wait for `wait_replicas`.
void check_redis(const store::Address& address, std::int64_t wait_replicas, Findings& findings);
// `unused` is the data folder that the settings name besides.
void check_mysql(const store::Address& address, const DataFolder& unused, Findings& findings);

inline std::string describe(store::Format format) {
  if (format.stored == 0) return "is empty, and gets its tables at the next start";
  const std::string has = "has format " + std::to_string(format.stored);
  return format.is_outdated()
             ? has + ", and is migrated to " + std::to_string(format.known) + " at the next start"
             : has;
}

}  // namespace qiguan::maintenance
