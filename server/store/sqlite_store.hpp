#pragma once

#include <filesystem>
#include <memory>

#include "server/base/clock.hpp"
#include "server/store/live_store.hpp"

namespace qiguan::store {

// The live store of a server without Redis. Opens and migrates the file before it returns.
std::unique_ptr<LiveStore> make_sqlite_store(Loop& loop, const Clock& clock,
                                             const std::filesystem::path& file);

}  // namespace qiguan::store
