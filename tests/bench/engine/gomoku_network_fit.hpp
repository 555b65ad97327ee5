#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <random>
#include <utility>
#include <vector>

#include "common/bots/gomoku/expert/grid.hpp"
#include "tests/bench/engine/gomoku_features.hpp"
#include "tests/bench/engine/training.hpp"

namespace qiguan::bench {

// Fits the network that evaluates gomoku positions.
class NetworkFit {
 public:
  using Units = gomoku::expert::Units;
  using Inputs = Features<Units::kCount>;

  // A position, and the share of a point that the mover could expect.
  struct Sample {
    std::vector<std::pair<Inputs::Id, std::uint16_t>> counts;
    double target = 0;
  };

  Sample sample_of(const gomoku::expert::Grid& grid, gomoku::Rule rule, double target) {
    using namespace gomoku::expert;
    const gomoku::Colour mover = grid.turn();
    const gomoku::Colour other = opponent(mover);
    Sample sample{.target = target};
    const auto count = [&](Inputs::Id feature) {
      if (tally_[feature]++ == 0) sample.counts.emplace_back(feature, 0);
    };
    for (const int input : {int{kBias}, kOwnStance + grid.stance(mover), kOtherStance + grid.stance(other)})
      count(inputs_.of_row(role_of(rule, mover), input));
    grid.empty().for_each([&](Spot spot) {
      count(inputs_.of_cross(role_of(rule, mover), kOnMove, grid.cross(mover, spot)));
      count(inputs_.of_cross(role_of(rule, other), kWaiting, grid.cross(other, spot)));
    });
    for (auto& [feature, times] : sample.counts) times = std::exchange(tally_[feature], 0);
    sample.counts.shrink_to_fit();
    return sample;
  }

  void fit(const std::vector<Sample>& samples) {
    constexpr int kLooks = 1000;
    for (int look = 0; look < kLooks; ++look) {
      for (const auto& [feature, times] : samples[samples.size() * look / kLooks].counts)
        inputs_.note_use(feature, 1.0F * times / kLooks);
    }
    // Units that start alike stay alike, and one that starts below zero never learns.
    std::mt19937 random;
    std::normal_distribution<float> noise(0, 0.05F);
    for (const int first : {gomoku::expert::kOnMove, gomoku::expert::kWaiting}) {
      for (int input = first + gomoku::expert::kTwo; input <= first + gomoku::expert::kFour; ++input) {
        for (float& weight : inputs_.shared_part(input)) weight = noise(random) * inputs_.pace(input);
      }
    }
    inputs_.shared_part(gomoku::expert::kBias).fill(0.15F);
    inputs_.fit(samples, loss, {.passes = 12, .first_step = 0.003F, .pull = 150});
  }

  const Inputs& features() const { return inputs_; }

  // The cross-entropy, less what the target's own doubt makes of it.
  static double loss(const Sample& sample, const Inputs::Rows& values, Inputs::Rows& slopes) {
    const auto sign = [](int unit) { return unit < Units::kHalf ? 1.0F : -1.0F; };
    Inputs::Row units{};
    for (const auto& [feature, times] : sample.counts) Inputs::add(units, values[feature], times);
    float logit = 0;
    for (int unit = 0; unit < Units::kCount; ++unit) logit += sign(unit) * std::max(units[unit], 0.0F);
    const double guess = expectation(kScoreScale * std::clamp(logit, -20.0F, 20.0F));
    const auto error = static_cast<float>(guess - sample.target);
    for (int unit = 0; unit < Units::kCount; ++unit) units[unit] = units[unit] > 0 ? sign(unit) * error : 0;
    for (const auto& [feature, times] : sample.counts) Inputs::add(slopes[feature], units, times);
    const auto surprise = [](double real, double guessed) {
      return real > 0 ? real * std::log(real / guessed) : 0;
    };
    return surprise(sample.target, guess) + surprise(1 - sample.target, 1 - guess);
  }

 private:
  Inputs inputs_{gomoku::expert::kInputCount};
  std::vector<std::uint16_t> tally_ = std::vector<std::uint16_t>(1 << 16);
};

}  // namespace qiguan::bench
