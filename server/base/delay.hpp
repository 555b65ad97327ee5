#pragma once

#include "server/base/clock.hpp"
#include "server/base/task.hpp"

namespace qiguan {

Task<> delay(Clock& clock, Ms duration_ms);
// Lets the loop do whatever else is waiting.
Task<> next_turn(Loop& loop);

}  // namespace qiguan
