#pragma once

#include <iterator>
#include <span>
#include <sstream>
#include <string>
#include <vector>

#include <fmt/format.h>

namespace qiguan::computer {

// Between blanks.
inline std::vector<std::string> words_in(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

inline std::string joined(std::span<const std::string> words) {
  return fmt::format("{}", fmt::join(words, " "));
}

}  // namespace qiguan::computer
