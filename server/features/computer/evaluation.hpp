#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace qiguan::computer {

inline constexpr int kForcedScore = 30'000;
inline constexpr int kLargestEstimate = 10'000;
inline constexpr std::size_t kMaxLinePlies = 12;

// What an engine thinks of a position.
struct Evaluation {
  int score = 0;                  // for the first side, whoever is to move
  std::optional<int> ends_in;     // plies until a forced result
  std::vector<std::string> line;  // empty exactly when the game is over
  std::vector<std::string> notation;
  int depth = 0;
  std::string engine;

  bool operator==(const Evaluation&) const = default;
};

}  // namespace qiguan::computer
