#pragma once

#include <cstddef>

#include "server/base/allowance.hpp"
#include "server/library/limits.hpp"

namespace qiguan::protocol {

// The operator's limits on requests. docs/limits.md explains each.
struct Limits {
  int json_depth = 16;
  std::size_t open_requests = 512;
  Ms login_ms = 10 * kMinuteMs;
  std::size_t input_bytes = library::kMib;  // a second
  Rate http{.burst = 6000, .every_ms = 4};
  Rate requests{.burst = 500, .every_ms = 10};
  Rate logins{.burst = 20, .every_ms = kSecondMs};
  Rate speech{.burst = 10, .every_ms = kSecondMs};
  std::size_t upload_bytes = 16 * library::kMib;
  std::size_t chunk_bytes = library::kMaxChunkBytes;  // less where frames are small
};

}  // namespace qiguan::protocol
