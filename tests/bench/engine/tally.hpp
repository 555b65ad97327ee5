#pragma once

#include <cmath>
#include <cstdio>
#include <string>

#include "common/game/outcome.hpp"

namespace qiguan::bench {

// One side's results in a match.
struct Tally {
  int wins = 0;
  int draws = 0;
  int losses = 0;

  void add(game::Result result, int seat) {
    if (result == game::Result::draw) {
      ++draws;
    } else {
      ++((result == game::Result::first_wins) == (seat == 0) ? wins : losses);
    }
  }

  // With Wilson's 95% interval, which stays honest near 100%. It counts a draw as a coin toss, so errs wide.
  std::string summary() const {
    constexpr double kZ = 1.96;
    const double games = wins + draws + losses;
    const double score = (wins + draws / 2.0) / games;
    const double centre = (score * games + kZ * kZ / 2) / (games + kZ * kZ);
    const double margin = kZ * std::sqrt(score * (1 - score) * games + kZ * kZ / 4) / (games + kZ * kZ);
    std::string text(96, ' ');
    text.resize(std::snprintf(text.data(), text.size(), "+%d =%d -%d, %.1f%% (%.1f to %.1f)", wins, draws,
                              losses, 100 * score, 100 * (centre - margin), 100 * (centre + margin)));
    return text;
  }
};

}  // namespace qiguan::bench
