#pragma once

#include <algorithm>
#include <charconv>
#include <iostream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace qiguan::bench {

struct Arguments {
  std::vector<std::string> words;

  const std::string& text(std::size_t index) const { return words.at(index); }

  int number(std::size_t index) const {
    const std::string& word = text(index);
    int value = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    if (error != std::errc() || end != word.data() + word.size() || value < 1) {
      throw std::invalid_argument("'" + word + "' is not a positive number");
    }
    return value;
  }
};

// The main function of a tool that takes one argument for each word of `usage`.
inline int run(int argc, char** argv, std::string_view usage, void (*tool)(const Arguments&)) {
  if (argc != std::ranges::count(usage, ' ') + 2) {
    std::cerr << "usage: " << argv[0] << ' ' << usage << '\n';
    return 2;
  }
  try {
    tool({{argv + 1, argv + argc}});
    return 0;
  } catch (const std::exception& error) {
    std::cerr << argv[0] << ": " << error.what() << '\n';
    return 1;
  }
}

}  // namespace qiguan::bench
