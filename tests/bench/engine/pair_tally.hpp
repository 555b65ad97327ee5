#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace qiguan::bench {

// One side's results by pairs of games from one opening. A lopsided opening gives each side a win, so pairs
// vary less than games do.
struct PairTally {
  // A sequential test ends beyond plus or minus this, which is ln(0.95 / 0.05).
  static constexpr double kDecisiveRatio = 2.944;

  std::array<int, 5> counts{};  // by the half points won in a pair

  int pairs() const { return std::accumulate(counts.begin(), counts.end(), 0); }

  // The share of the points. This and all below need a pair.
  double score() const {
    return (counts[1] + 2 * counts[2] + 3 * counts[3] + 4 * counts[4]) / (4.0 * pairs());
  }

  // At so many standard errors above the score, and within ±1,200.
  double elo(double errors = 0) const {
    const double share = std::clamp(score() + errors * std::sqrt(variance() / pairs()), 0.001, 0.999);
    return 400 * std::log10(share / (1 - share));
  }

  // The logarithm of how much likelier the results are with a lead of `high` Elo than of `low`, by the normal
  // approximation.
  double likelihood_ratio(double low, double high) const {
    const auto share = [](double lead) { return 1 / (1 + std::pow(10, -lead / 400)); };
    return pairs() * (share(high) - share(low)) * (2 * score() - share(low) - share(high)) / (2 * variance());
  }

 private:
  // As if one more pair had strayed as far as any can, lest a few equal results pass for certainty.
  double variance() const {
    double squares = std::pow(std::max(score(), 1 - score()), 2);
    for (int halves = 0; halves <= 4; ++halves)
      squares += counts[halves] * std::pow(halves / 4.0 - score(), 2);
    return squares / pairs();
  }
};

}  // namespace qiguan::bench
