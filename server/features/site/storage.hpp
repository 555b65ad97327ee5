#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "server/base/time.hpp"

namespace qiguan::site {

// What an embedded site knows of its disk. Other sites' stores are out of sight.
struct Storage {
  std::optional<std::int64_t> free_bytes;
  std::optional<Ms> last_backup_at;  // of those made on schedule
  bool backs_up = false;
  bool last_backup_failed = false;
};

using StorageReport = std::function<Storage()>;

}  // namespace qiguan::site
