#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "common/bots/gomoku/expert/patterns.hpp"
#include "common/bots/gomoku/expert/units.hpp"
#include "common/gomoku/lines.hpp"

// What has a weight, in the evaluation and in the policy, which tells how likely a move is to be the best.
namespace qiguan::gomoku::expert {

// Each has weights of its own.
enum Role : std::uint8_t { kEitherColour, kRenjuBlack, kRenjuWhite };
inline constexpr int kRoleCount = 3;

constexpr Role role_of(Rule rule, Colour colour) {
  return rule != Rule::renju ? kEitherColour : colour == kBlack ? kRenjuBlack : kRenjuWhite;
}

// A cross has a term for each pattern, and for each pair of them.
inline constexpr int kCrossTerms = kPatternCount + kPatternCount * (kPatternCount + 1) / 2;
// A summary of the threats that one colour could make.
inline constexpr int kStanceCount = 32;
// What the opponent has in hand: nothing, a double threat, or an open four.
inline constexpr int kDangerCount = 3;
// How a point lies to an earlier move.
inline constexpr int kBearingCount = 8;
// How much one colour could make on the points around another.
inline constexpr int kSupportCount = 16;

// Where each kind of the network's inputs starts. An input has a weight for each unit.
enum Input : std::uint16_t {
  kBias = 0,
  kOnMove = kBias + 1,               // a term of the mover's cross
  kWaiting = kOnMove + kCrossTerms,  // a term of the other's
  kOwnStance = kWaiting + kCrossTerms,
  kOtherStance = kOwnStance + kStanceCount,
  kInputCount = kOtherStance + kStanceCount,
};

// Where each kind of the policy's cues starts. A cue has one weight.
enum Cue : std::uint16_t {
  kAttack = 0,                       // a term of the mover's cross
  kDefence = kAttack + kCrossTerms,  // a term of the other's
  kGrades = kDefence + kCrossTerms,  // the danger, the mover's grade, the other's
  kFollowUp = kGrades + kDangerCount * kGradeCount * kGradeCount,  // the mover's grade, bearing to his last
  kAnswer = kFollowUp + kGradeCount * kBearingCount,               // the same for the other
  kOwnSupport = kAnswer + kGradeCount * kBearingCount,             // the mover's grade, his support
  kOtherSupport = kOwnSupport + kGradeCount * kSupportCount,       // the same for the other
  kCueCount = kOtherSupport + kGradeCount * kSupportCount,
};

// A role's weights are those of its inputs, then those of its cues.
inline constexpr int kWeightsPerRole = kInputCount * Units::kCount + kCueCount;
// They are stored in parts of a score, or for a cue in parts of a natural logarithm of the odds.
inline constexpr int kStoredParts = 64;

// Calls `add(term)` for each term of a cross. A point far from all stones and edges has none.
template <typename Add>
void list_cross_terms(Cross cross, Add add) {
  if (cross == 0) return;
  for (int line = 0; line < kDirectionCount; ++line) {
    const int pattern = pattern_in(cross, line);
    if (pattern == kOpenOne) continue;
    add(pattern);
    for (int earlier = 0; earlier < line; ++earlier) {
      const int other = pattern_in(cross, earlier);
      const auto [lesser, greater] = std::minmax(pattern, other);
      if (other != kOpenOne) add(kPatternCount + greater * (greater + 1) / 2 + lesser);
    }
  }
}

}  // namespace qiguan::gomoku::expert
