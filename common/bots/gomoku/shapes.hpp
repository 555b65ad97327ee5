#pragma once

#include <array>
#include <cstdint>

#include "common/gomoku/lines.hpp"

namespace qiguan::gomoku {

// What a stone would make along one line. An open shape can grow into an open four, which wins at two points.
enum class Shape : std::uint8_t { dead, one, two, open_two, three, open_three, four, open_four, five };
inline constexpr int kShapeCount = 9;

// What it would make along all four. Two fours count as an open four.
enum class Threat : std::uint8_t { none, three, four, open_four, five };
inline constexpr int kThreatCount = 5;

struct Prospect {
  Threat threat = Threat::none;
  bool likely_foul = false;  // foul_at decides
  std::int16_t value = 0;    // for ordering moves
};

// A line is coded by the ten points around its centre, lowest first, a digit in base 3 each.
enum LineDigit : std::uint8_t { kEmptyDigit, kOwnDigit, kBlockedDigit };
inline constexpr int kLineReach = Window::kCentre;
inline constexpr int kLineCodeCount = 59'049;
inline constexpr std::array<int, 2 * kLineReach + 1> kDigitWeights = {1,   3,   9,    27,   81,    0,
                                                                      243, 729, 2187, 6561, 19'683};
// A point's four shapes are coded likewise, in base kShapeCount.
inline constexpr std::array<int, kDirectionCount> kShapeWeights = {1, 9, 81, 729};
inline constexpr int kShapesCodeCount = 6561;

struct ShapeTables {
  std::array<Shape, kLineCodeCount> shapes{};
  std::array<Prospect, kShapesCodeCount> prospects{};
};

const ShapeTables& shape_tables(Rule rule, Colour colour);

}  // namespace qiguan::gomoku
