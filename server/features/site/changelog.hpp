#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace qiguan::site {

struct Release {
  std::string version;
  std::vector<std::string> notes;
};

// From one of the changelogs that are built into the program, such as CHANGELOG.md. Newest first.
std::vector<Release> read_changelog(std::string_view path);

}  // namespace qiguan::site
