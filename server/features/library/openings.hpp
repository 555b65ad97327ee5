#pragma once

#include <vector>

#include "server/features/library/entry.hpp"

namespace qiguan::library {

// The standard openings with which a library starts.
std::vector<Entry> standard_openings();

}  // namespace qiguan::library
