#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "common/gomoku/point.hpp"

namespace qiguan::gomoku::expert {

// What a stone would make along one line. Those of one name differ in how many ways they can grow.
enum Pattern : std::uint8_t {
  kDead,
  kOverline,  // where that does not win
  kOne,
  kOpenOne,
  kTwo,
  kNarrowOpenTwo,
  kOpenTwo,
  kWideOpenTwo,
  kThree,
  kWideThree,
  kOpenThree,
  kWideOpenThree,
  kFour,
  kTwoFours,  // such as x.xxx.x
  kStraightFour,
  kFiveInARow,
};
inline constexpr int kPatternCount = 16;

// A point's four patterns, in four bits each. A point with a stone has 0.
using Cross = std::uint16_t;
inline constexpr int kCrossCount = 1 << 16;

constexpr Pattern pattern_in(Cross cross, int direction) {
  return static_cast<Pattern>(cross >> 4 * direction & 15);
}

// What a stone would make along all four lines.
enum Grade : std::uint8_t {
  kIdle,
  kUseful,
  kMakesThree,  // an open one
  kMakesTwoThrees,
  kMakesFour,
  kMakesFourAndMore,  // with a closed three, so another four can follow
  kMakesFourThree,
  kMakesOpenFour,  // or two fours
  kMakesFive,
};
inline constexpr int kGradeCount = 9;

struct Grading {
  Grade grade = kIdle;
  bool may_be_foul = false;  // foul_at decides
};

Grading grading_of(Cross cross, bool has_fouls);

// A stretch is the points between two of the opponent's stones or edges. Its index has a bit for each own
// stone, and one more just past its end. The table gives the patterns of all its points, in four bits each.
const std::vector<std::uint64_t>& stretch_patterns(bool overline_wins);

}  // namespace qiguan::gomoku::expert
