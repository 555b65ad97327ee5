#pragma once

#include <string>
#include <vector>

#include "server/app/settings.hpp"

namespace qiguan::app {

// From weakest to strongest.
struct SettingSources {
  std::string file;                      // TOML; empty for none
  std::vector<std::string> environment;  // NAME=VALUE
  std::vector<std::string> flags;        // KEY=VALUE
};

// Throws std::invalid_argument, which names the source, the setting and the cause.
Settings load_settings(const SettingSources& sources);
// What one file says, without regard to whether the settings fit together.
Settings settings_in_file(const std::string& path);

}  // namespace qiguan::app
