#pragma once

#include <ostream>

#include "server/base/time.hpp"
#include "server/maintenance/data_folder.hpp"

// Both say what they did on `out`, and throw with the cause of a failure.

namespace qiguan::maintenance {

// Saves both stores as they are at one instant, without holding up a server that runs on them.
void back_up(const DataFolder& site, const Path& file, bool replace, Ms now_ms, std::ostream& out);

// With `replace`, a site that is there is set aside in a folder within.
void restore(const DataFolder& site, const Path& file, bool replace, Ms now_ms, std::ostream& out);

}  // namespace qiguan::maintenance
