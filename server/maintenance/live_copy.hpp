#pragma once

#include <cstdint>

#include "server/maintenance/files.hpp"
#include "server/store/address.hpp"

// From the embedded live store to Redis. Failures throw, with the cause.

namespace qiguan::maintenance {

struct LiveCounts {
  std::int64_t rooms = 0;
  std::int64_t backlog = 0;
};

// It changes the file, which should be a copy.
void prepare_live_copy(const Path& file);

// Writes a prepared file into an empty Redis as a node would, reads the rooms and the backlog back, and
// leaves them for the first node to take up.
LiveCounts copy_live_store(const Path& file, const store::Address& redis);

}  // namespace qiguan::maintenance
