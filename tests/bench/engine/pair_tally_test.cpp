#include "tests/bench/engine/pair_tally.hpp"

#include <catch2/catch.hpp>
#include <random>

namespace qiguan::bench {

TEST_CASE("a match's Elo and interval are reckoned by pairs") {
  const PairTally tally{{0, 0, 200, 0, 200}};
  CHECK(tally.score() == 0.75);
  CHECK(tally.elo() == Approx(190.8).margin(0.1));
  // The standard error is 0.25 / 20.
  CHECK(tally.elo(-2) == Approx(168.4).margin(0.5));
  CHECK(tally.elo(2) == Approx(214.8).margin(0.5));
}

TEST_CASE("a few equal results prove nothing") {
  const PairTally tally{{0, 0, 0, 0, 3}};
  CHECK(tally.elo(-1.96) < 0);
  CHECK(tally.likelihood_ratio(0, 20) < PairTally::kDecisiveRatio);
}

TEST_CASE("the sequential test errs about one time in twenty") {
  // A lead of 70 Elo is a score of 60%.
  const bool stronger = GENERATE(false, true);
  std::mt19937_64 random;
  const auto halves = [&] { return random() % 10 < (stronger ? 6U : 5U) ? 2 : 0; };
  int errors = 0;
  for (int match = 0; match < 1000; ++match) {
    PairTally tally;
    do {
      ++tally.counts[halves() + halves()];
    } while (std::abs(tally.likelihood_ratio(0, 70)) < PairTally::kDecisiveRatio);
    errors += (tally.likelihood_ratio(0, 70) > 0) != stronger;
  }
  CHECK(errors > 20);
  CHECK(errors < 70);
}

}  // namespace qiguan::bench
