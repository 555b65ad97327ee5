#pragma once

#include <string>

#include "server/app/settings.hpp"

namespace qiguan::app {

// `qiguan admin grant` and `revoke`. Throws with the cause.
void run_set_admin(const Settings& settings, const std::string& account, bool admin);

}  // namespace qiguan::app
