#pragma once

#include <array>

#include "common/bots/gomoku/expert/grid.hpp"

namespace qiguan::gomoku::expert {

// Which moves of one position are worth a look, and how likely each is to be the best.
class Policy {
 public:
  // The cues of a move besides those of its two crosses.
  using Context = std::array<int, 5>;

  Policy(const Grid& grid, bool threatened);

  // Fouls included.
  Spots candidates() const {
    if (threatened_) return grid_.blocks() | grid_.spots_from(mover_, kMakesFour);
    return grid_.spots_from(mover_, kUseful) | grid_.spots_from(other_, kUseful);
  }

  Context context(Spot spot) const {
    const int own = grid_.entry(mover_, spot).grade;
    const int other = grid_.entry(other_, spot).grade;
    return {grades_ + own * kGradeCount + other, kFollowUp + own * kBearingCount + own_last_[spot],
            kAnswer + other * kBearingCount + other_last_[spot],
            kOwnSupport + own * kSupportCount + own_support_[spot],
            kOtherSupport + other * kSupportCount + other_support_[spot]};
  }

  // The logarithm of the odds, in Model::kRatingParts. It is asked of every candidate.
  [[gnu::always_inline]] int rating(Spot spot) const {
    const Model& model = grid_.model(mover_);
    const auto [grades, follow_up, answer, own_support, other_support] = context(spot);
    return grid_.entry(mover_, spot).attack + grid_.entry(other_, spot).defence + model.cue(grades) +
           model.cue(follow_up) + model.cue(answer) + model.cue(own_support) + model.cue(other_support);
  }

 private:
  const Grid& grid_;
  Colour mover_;
  Colour other_;
  bool threatened_;
  const SpotBytes& own_last_;
  const SpotBytes& other_last_;
  SpotBytes own_support_;
  SpotBytes other_support_;
  int grades_ = 0;
};

}  // namespace qiguan::gomoku::expert
