#pragma once

#include "server/base/clock.hpp"
#include "server/base/task.hpp"

namespace qiguan {

Task<> delay(Clock& clock, Ms duration_ms);

}  // namespace qiguan
