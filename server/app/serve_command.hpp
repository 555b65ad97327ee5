#pragma once

#include "server/app/settings.hpp"

namespace qiguan::app {

// Serves until SIGINT or SIGTERM. Throws with the cause if it can't start or go on. Threads may still run
// afterwards, so the process must end without destroying statics.
void run_serve(Settings settings);

}  // namespace qiguan::app
