#pragma once

#include <string>

#include "server/app/setting_sources.hpp"

namespace qiguan::app {

// `qiguan check`: prints what it finds about the settings and all that they name, and says whether none of
// that is an error. Given an address, it also sends a mail there.
bool run_check(const SettingSources& sources, const std::string& mail_to);

}  // namespace qiguan::app
