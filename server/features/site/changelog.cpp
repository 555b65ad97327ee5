#include "server/features/site/changelog.hpp"

#include <algorithm>
#include <span>
#include <sstream>

#include "server/base/embedded_file.hpp"

namespace qiguan::embedded {
std::span<const EmbeddedFile> changelog();
}

namespace qiguan::site {

// A release is a "## " heading, and a note a "- " item, which may go on in indented lines.
std::vector<Release> read_changelog(std::string_view path) {
  std::vector<Release> releases;
  const std::span<const EmbeddedFile> files = embedded::changelog();
  std::istringstream lines{std::string(std::ranges::find(files, path, &EmbeddedFile::path)->content)};
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("## ")) releases.push_back({line.substr(3)});
    if (releases.empty()) continue;
    std::vector<std::string>& notes = releases.back().notes;
    if (line.starts_with("- ")) notes.push_back(line.substr(2));
    if (line.starts_with("  ") && !notes.empty()) notes.back() += line.substr(1);
  }
  return releases;
}

}  // namespace qiguan::site
