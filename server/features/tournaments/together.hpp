#pragma once

#include <vector>

#include "server/base/task.hpp"

namespace qiguan::tournaments {

// Runs the tasks side by side, and says whether none ended in a Refusal or Unavailable.
Task<bool> run_together(Loop& loop, std::vector<Task<>> tasks);

}  // namespace qiguan::tournaments
