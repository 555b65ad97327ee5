#include "server/features/computer/options.hpp"

#include <sstream>
#include <stdexcept>

#include "common/text/strings.hpp"

namespace qiguan::computer {

UciOptions parse_uci_options(std::string_view text) {
  UciOptions options;
  std::istringstream list{std::string(text)};
  for (std::string entry; std::getline(list, entry, ',');) {
    if (text::trim(entry).empty()) continue;
    const std::size_t equals = entry.find('=');
    const std::string_view name = text::trim(std::string_view(entry).substr(0, equals));
    const std::string_view value = text::trim(std::string_view(entry).substr(equals + 1));
    if (equals == std::string::npos || name.empty() || entry.find_first_of("\r\n") != std::string::npos)
      throw std::invalid_argument("it must list NAME=VALUE between commas, on one line");
    options.emplace_back(name, value);
  }
  return options;
}

}  // namespace qiguan::computer
