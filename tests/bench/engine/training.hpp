#pragma once

#include <cmath>
#include <fstream>
#include <stdexcept>
#include <string>
#include <utility>

namespace qiguan::bench {

inline constexpr double kScoreScale = 300;

// The share of a point that a score promises.
inline double expectation(double score) {
  return 1 / (1 + std::exp(-score / kScoreScale));
}

// Writes pairs of numbers as the inside of an initialiser.
template <typename Weights>
void write_weights(const std::string& path, const Weights& weights, const std::string& command) {
  std::ofstream file(path);
  file << "// Generated; do not edit. One Weight for each Term of terms.hpp, made by\n//   " << command
       << '\n';
  std::string line;
  for (const auto [first, second] : weights) {
    const std::string item = '{' + std::to_string(first) + ',' + std::to_string(second) + "},";
    if (line.size() + item.size() > 110) file << std::exchange(line, "") << '\n';
    line += item;
  }
  if (!(file << line << std::endl)) throw std::runtime_error("cannot write " + path);
}

}  // namespace qiguan::bench
