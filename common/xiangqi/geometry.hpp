#pragma once

#include <array>
#include <cstdint>

#include "common/xiangqi/square.hpp"

namespace qiguan::xiangqi {

// The bits strictly between two different places of a rank or file.
constexpr unsigned bits_between(int a, int b) {
  const unsigned below_a = (1U << a) - 1;
  const unsigned below_b = (1U << b) - 1;
  return (below_a ^ below_b) & ~(1U << a | 1U << b);
}

constexpr unsigned without_lowest(unsigned bits) {
  return bits & (bits - 1);
}
// std::has_single_bit is a library call on processors that are not known to count bits.
constexpr bool exactly_one(unsigned bits) {
  return bits != 0 && without_lowest(bits) == 0;
}

// The point that must be empty for a horse to go from `from`, which may be kNowhere, to `to`; kNowhere when
// that is no horse's move.
inline Square horse_leg(Square from, Square to) {
  constexpr int kLargestDifference = 255;
  static constexpr auto kLegOffsets = [] {
    std::array<std::int8_t, 2 * kLargestDifference + 1> offsets{};
    for (const int two : {-1, 1}) {
      for (const int one : {-1, 1}) {
        offsets[kLargestDifference + 2 * two * kRankStep + one] = static_cast<std::int8_t>(two * kRankStep);
        offsets[kLargestDifference + 2 * two + one * kRankStep] = static_cast<std::int8_t>(two);
      }
    }
    return offsets;
  }();
  const std::int8_t offset = kLegOffsets[kLargestDifference + to - from];
  return offset == 0 ? kNowhere : static_cast<Square>(from + offset);
}

constexpr Square elephant_eye(Square from, Square to) {
  return static_cast<Square>((from + to) / 2);
}

}  // namespace qiguan::xiangqi
