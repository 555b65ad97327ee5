#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "common/bots/gomoku/expert/policy.hpp"
#include "tests/bench/engine/gomoku_features.hpp"

namespace qiguan::bench {

// Fits the policy that rates gomoku moves.
class PolicyFit {
 public:
  using Policy = gomoku::expert::Policy;
  using Cues = Features<1>;
  // Its two crosses, and its context.
  using Candidate = std::array<Cues::Id, 2 + std::tuple_size_v<Policy::Context>>;
  // The best first.
  using Sample = std::vector<Candidate>;

  // Empty if the best move is no candidate.
  Sample sample_of(const gomoku::expert::Grid& grid, gomoku::Rule rule, gomoku::expert::Spot best) {
    using namespace gomoku::expert;
    const gomoku::Colour mover = grid.turn();
    const gomoku::Colour other = opponent(mover);
    const Policy policy(grid, grid.is_threatened());
    Sample sample;
    if (!policy.candidates().contains(best)) return sample;
    policy.candidates().for_each([&](Spot spot) {
      if (!grid.allows(mover, spot)) return;
      Candidate candidate{cues_.of_cross(role_of(rule, mover), kAttack, grid.cross(mover, spot)),
                          cues_.of_cross(role_of(rule, other), kDefence, grid.cross(other, spot))};
      std::ranges::transform(policy.context(spot), candidate.begin() + 2,
                             [&](int cue) { return cues_.of_row(role_of(rule, mover), cue); });
      sample.push_back(candidate);
      if (spot == best) std::swap(sample.front(), sample.back());
    });
    sample.shrink_to_fit();
    return sample;
  }

  void fit(const std::vector<Sample>& samples) {
    cues_.fit(samples, loss, {.passes = 2, .first_step = 0.03F, .pull = 10});
  }

  const Cues& features() const { return cues_; }

  // The cross-entropy.
  static double loss(const Sample& sample, const Cues::Rows& values, Cues::Rows& slopes) {
    std::array<float, gomoku::kPointCount> odds{};
    float total = 0;
    for (std::size_t move = 0; move < sample.size(); ++move) {
      float rating = 0;
      for (const Cues::Id feature : sample[move]) rating += values[feature][0];
      total += odds[move] = std::exp(rating);
    }
    for (std::size_t move = 0; move < sample.size(); ++move) {
      const float error = odds[move] / total - (move == 0 ? 1.0F : 0.0F);
      for (const Cues::Id feature : sample[move]) slopes[feature][0] += error;
    }
    return -std::log(odds[0] / total);
  }

 private:
  Cues cues_{gomoku::expert::kCueCount};
};

}  // namespace qiguan::bench
