#include "common/bots/gomoku/expert/patterns.hpp"

#include <algorithm>
#include <bit>

#include "common/gomoku/lines.hpp"

namespace qiguan::gomoku::expert {
namespace {

// The points that matter on one side of a stone are indexed as a stretch is.
constexpr int kSideReach = Window::kCentre;
constexpr unsigned kSideCount = 2U << kSideReach;
using PatternsBySides = std::array<std::array<Pattern, kSideCount>, kSideCount>;

int length_of(unsigned stretch) {
  return static_cast<int>(std::bit_width(stretch)) - 1;
}

// A pattern is named by what one more stone makes of it. That has a higher index, so is known already.
Pattern pattern_between(unsigned before, unsigned after, bool overline_wins, const PatternsBySides& known) {
  const unsigned own = before << (kSideReach - length_of(before)) | (after - std::bit_floor(after))
                                                                        << (kSideReach + 1);
  const int row = row_length({.own = own});
  if (row >= kFive) return row == kFive || overline_wins ? kFiveInARow : kOverline;

  std::array<int, kPatternCount> next{};
  for (unsigned bit = 1; bit < kSideCount; bit *= 2) {
    if (bit < before && (before & bit) == 0) ++next[known[before | bit][after]];
    if (bit < after && (after & bit) == 0) ++next[known[before][after | bit]];
  }
  if (next[kFiveInARow] > 1) return row == 4 ? kStraightFour : kTwoFours;
  if (next[kFiveInARow] > 0) return kFour;
  if (next[kStraightFour] > 0) return next[kStraightFour] > 1 ? kWideOpenThree : kOpenThree;
  if (const int fours = next[kFour] + next[kTwoFours]) return fours > 2 ? kWideThree : kThree;
  if (const int threes = next[kOpenThree] + next[kWideOpenThree])
    return threes > 3 ? kWideOpenTwo : threes == 3 ? kOpenTwo : kNarrowOpenTwo;
  if (next[kThree] + next[kWideThree] > 0) return kTwo;
  if (next[kNarrowOpenTwo] + next[kOpenTwo] + next[kWideOpenTwo] > 0) return kOpenOne;
  return next[kTwo] > 0 ? kOne : kDead;
}

std::vector<std::uint64_t> list_stretches(bool overline_wins) {
  PatternsBySides known{};
  for (unsigned before = kSideCount - 1; before > 0; --before) {
    for (unsigned after = kSideCount - 1; after > 0; --after)
      known[before][after] = pattern_between(before, after, overline_wins, known);
  }
  std::vector<std::uint64_t> stretches(2U << kSize);
  for (unsigned stretch = 1; stretch < stretches.size(); ++stretch) {
    const int length = length_of(stretch);
    const auto side = [&](int from, int count) {
      return (stretch >> from & ((1U << count) - 1)) | 1U << count;
    };
    for (unsigned empty = ~stretch & ((1U << length) - 1); empty != 0; empty &= empty - 1) {
      const int place = std::countr_zero(empty);
      const int start = std::max(place - kSideReach, 0);
      const std::uint64_t pattern =
          known[side(start, place - start)][side(place + 1, std::min(length - place - 1, kSideReach))];
      stretches[stretch] |= pattern << 4 * place;
    }
  }
  return stretches;
}

}  // namespace

Grading grading_of(Cross cross, bool has_fouls) {
  std::array<int, kPatternCount> count{};
  for (const Direction direction : kDirections) ++count[pattern_in(cross, direction)];
  if (count[kFiveInARow] > 0) return {kMakesFive};
  const int fours = count[kFour] + count[kStraightFour] + 2 * count[kTwoFours];
  if (has_fouls && (fours > 1 || count[kOverline] > 0)) return {fours > 0 ? kMakesFour : kUseful, true};

  const int open_threes = count[kOpenThree] + count[kWideOpenThree];
  const int closed_threes = count[kThree] + count[kWideThree];
  const int open_twos = count[kNarrowOpenTwo] + count[kOpenTwo] + count[kWideOpenTwo];
  const auto grade = [&] {
    if (fours > 1 || count[kStraightFour] > 0) return kMakesOpenFour;
    if (fours > 0)
      return open_threes > 0 ? kMakesFourThree : closed_threes > 0 ? kMakesFourAndMore : kMakesFour;
    if (open_threes > 0) return open_threes > 1 ? kMakesTwoThrees : kMakesThree;
    return closed_threes + open_twos > 0 || count[kTwo] > 1 ? kUseful : kIdle;
  };
  return {grade(), has_fouls && open_threes > 1};
}

const std::vector<std::uint64_t>& stretch_patterns(bool overline_wins) {
  if (overline_wins) {
    static const std::vector<std::uint64_t> kFiveOrMore = list_stretches(true);
    return kFiveOrMore;
  }
  static const std::vector<std::uint64_t> kExactlyFive = list_stretches(false);
  return kExactlyFive;
}

}  // namespace qiguan::gomoku::expert
