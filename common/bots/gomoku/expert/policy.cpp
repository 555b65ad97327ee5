#include "common/bots/gomoku/expert/policy.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>

namespace qiguan::gomoku::expert {
namespace {

// 1 to 4 are steps along a line, 5 is a knight's move, 6 and 7 are further, and 0 is far or unknown.
const SpotBytes& bearings_to(Spot earlier) {
  static const auto kBearings = [] {
    std::array<SpotBytes, kSpotCount> all{};
    for (Spot from = spot_of({0, 0}); from < kSpotCount; ++from) {
      for (Spot to = 0; to < kSpotCount; ++to) {
        const int columns = std::abs(point_at(from).column - point_at(to).column);
        const int rows = std::abs(point_at(from).row - point_at(to).row);
        const int steps = std::max(columns, rows);
        const bool in_line = columns == 0 || rows == 0 || columns == rows;
        all[from][to] = steps > 5 ? 0 : in_line && steps < 5 ? steps : std::min(steps + 3, 7);
      }
    }
    return all;
  }();
  return kBearings[earlier];
}

// Sums the grades within two steps along each line. From the outermost columns the second step reaches the
// opposite edge, which is the price of loops that the compiler can vectorise.
SpotBytes support_from(const SpotBytes& grades) {
  constexpr int kMargin = 48;
  std::array<std::uint8_t, kMargin + kSpotCount + kMargin> capped{};
  for (Spot spot = 0; spot < kSpotCount; ++spot)
    capped[kMargin + spot] = std::min<std::uint8_t>(grades[spot], kMakesThree);
  SpotBytes support;
  for (Spot spot = 0; spot < kSpotCount; ++spot) {
    const std::uint8_t* here = &capped[kMargin + spot];
    const auto along = [here](int step) {
      return here[-2 * step] + here[-step] + here[step] + here[2 * step];
    };
    const std::uint8_t sum =
        along(kSpotSteps[0]) + along(kSpotSteps[1]) + along(kSpotSteps[2]) + along(kSpotSteps[3]);
    support[spot] = std::min<std::uint8_t>(sum / 2, kSupportCount - 1);
  }
  return support;
}

}  // namespace

Policy::Policy(const Grid& grid, bool threatened)
    : grid_(grid),
      mover_(grid.turn()),
      other_(opponent(mover_)),
      threatened_(threatened),
      own_last_(bearings_to(grid.last_move(mover_))),
      other_last_(bearings_to(grid.last_move(other_))),
      own_support_(support_from(grid.grades(mover_))),
      other_support_(support_from(grid.grades(other_))) {
  const bool doubles = grid.has_at_least(other_, kMakesFourThree) ||
                       (grid.count(other_, kMakesTwoThrees) > 0 && !grid.has_fouls(other_));
  grades_ = kGrades + (threatened ? 2 : doubles) * kGradeCount * kGradeCount;
}

}  // namespace qiguan::gomoku::expert
