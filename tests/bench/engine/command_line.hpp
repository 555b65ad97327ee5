#pragma once

#include <algorithm>
#include <charconv>
#include <iostream>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace qiguan::bench {

struct Arguments {
  std::vector<std::string> words;
  std::map<std::string, std::string> options;

  std::string option(const std::string& name, const std::string& otherwise) const {
    return options.contains(name) ? options.at(name) : otherwise;
  }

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

// The main function of a tool that takes one argument for each word of `usage`. A word such as
// `[--seed=N]` stands for an option.
inline int run(int argc, char** argv, std::string_view usage, void (*tool)(const Arguments&)) {
  Arguments arguments;
  for (const std::string& word : std::vector<std::string>(argv + 1, argv + argc)) {
    const std::size_t equals = word.find('=');
    if (equals != std::string::npos && usage.find('[' + word.substr(0, equals + 1)) != std::string::npos) {
      arguments.options[word.substr(0, equals)] = word.substr(equals + 1);
    } else {
      arguments.words.push_back(word);
    }
  }
  if (std::ssize(arguments.words) != std::ranges::count(usage, ' ') + 1 - std::ranges::count(usage, '[')) {
    std::cerr << "usage: " << argv[0] << ' ' << usage << '\n';
    return 2;
  }
  try {
    tool(arguments);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << argv[0] << ": " << error.what() << '\n';
    return 1;
  }
}

}  // namespace qiguan::bench
