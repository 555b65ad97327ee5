// Simulations of the guards against farming. `stores_test "[farming]" -s` prints their figures.
#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <random>
#include <tuple>
#include <vector>

#include <catch2/catch.hpp>

#include "server/features/ratings/settlement.hpp"

namespace qiguan::ratings {
namespace {

using game::Reason;

constexpr int kThrowaways = 30;

// New accounts, by number, who play only each other.
struct Pool {
  explicit Pool(std::size_t size, bool with_guards = true) : players(size), guarded(with_guards) {}

  void play(int first, int second, game::Outcome outcome, std::size_t plies) {
    const archive::BattleHead battle{.plies = plies, .outcome = outcome, .ended_at = day * kDayMs + 1};
    const std::array before{players[first], players[second]};
    const std::int64_t repeats = meetings[{day, std::min(first, second), std::max(first, second)}]++;
    const auto after =
        rated(battle, before, guarded ? credits_for(battle, before, repeats) : std::array<Credit, 2>());
    players[first] = after[0];
    players[second] = after[1];
    peak = std::max({peak, after[0].points(), after[1].points()});
  }
  void beat(int winner, int loser, std::size_t plies = 40, Reason reason = Reason::resignation) {
    play(winner, loser, game::loss_for(1, reason), plies);
  }

  std::vector<Stats> players;
  bool guarded;
  std::int64_t day = 1;
  std::int64_t peak = 0;
  std::map<std::tuple<std::int64_t, int, int>, std::int64_t> meetings;
};

// For four days, whoever has more points always wins, or both draw.
std::int64_t peak_of_pyramid(bool guarded, std::size_t plies, Reason reason) {
  Pool pool(kThrowaways + 1, guarded);
  std::mt19937 random(3);
  for (pool.day = 1; pool.day < kNewcomerDays; ++pool.day) {
    for (int battle = 0; battle < 2000; ++battle) {
      const int one = static_cast<int>(random() % pool.players.size());
      const int other = (one + 1 + static_cast<int>(random() % kThrowaways)) % (kThrowaways + 1);
      if (random() % 10 == 0) {
        pool.play(one, other, {game::Result::draw, Reason::agreement}, plies);
      } else if (pool.players[one].points() >= pool.players[other].points()) {
        pool.beat(one, other, plies, reason);
      }
    }
  }
  return pool.peak;
}

struct ClassResult {
  double error = 0;  // the mean distance from the true ratings
  double mean = 0;
  double established = 0;
};

// Thirty pupils from 1150 to 1850, paired by lot. The figures are the means of 20 such classes.
ClassResult teach(bool guarded, int lessons, int rounds) {
  constexpr int kPupils = 30;
  constexpr int kClasses = 20;
  const auto truth = [](int pupil) { return 1150 + 700.0 * pupil / (kPupils - 1); };
  std::mt19937 random(4);
  ClassResult result;
  for (int number = 0; number < kClasses; ++number) {
    Pool pool(kPupils, guarded);
    std::vector<int> order(kPupils);
    std::iota(order.begin(), order.end(), 0);
    for (int round = 0; round < lessons * rounds; ++round) {
      pool.day = 1 + 7 * (round / rounds);
      std::ranges::shuffle(order, random);
      for (std::size_t i = 0; i < order.size(); i += 2) {
        const double chance = 1 / (1 + std::pow(10, (truth(order[i + 1]) - truth(order[i])) / 400));
        if (!std::bernoulli_distribution(chance)(random)) std::swap(order[i], order[i + 1]);
        pool.beat(order[i], order[i + 1]);
      }
    }
    for (int pupil = 0; pupil < kPupils; ++pupil) {
      const Stats& stats = pool.players[pupil];
      result.error += std::abs(stats.strength.rating - truth(pupil)) / (kPupils * kClasses);
      result.mean += stats.strength.rating / (kPupils * kClasses);
      result.established += stats.established ? 1.0 / kClasses : 0;
    }
  }
  return result;
}

}  // namespace

TEST_CASE("thirty throwaway accounts that each lose once", "[farming]") {
  const auto farmed = [](bool guarded, std::size_t plies, Reason reason) {
    Pool pool(kThrowaways + 1, guarded);
    for (int throwaway = 1; throwaway <= kThrowaways; ++throwaway) pool.beat(0, throwaway, plies, reason);
    return pool.players[0];
  };
  CHECK(farmed(false, 2, Reason::resignation).points() > 2100);
  for (const Reason reason : {Reason::resignation, Reason::timeout, Reason::abandoned})
    CHECK(farmed(true, 9, reason).points() == 1500);
  CHECK(farmed(true, 7, Reason::checkmate).points() < 1550);
  CHECK(farmed(true, 10, Reason::resignation).points() < 1850);
  CHECK_FALSE(farmed(true, 10, Reason::resignation).established);
}

TEST_CASE("thirty throwaway accounts that first raise each other", "[farming]") {
  CHECK(peak_of_pyramid(false, 40, Reason::resignation) > 2100);
  CHECK(peak_of_pyramid(true, 2, Reason::resignation) < 1550);
  CHECK(peak_of_pyramid(true, 7, Reason::checkmate) < 1550);
  CHECK(peak_of_pyramid(true, 40, Reason::resignation) < 1850);
}

TEST_CASE("a class that plays only itself earns true ratings", "[farming]") {
  const auto [lessons, rounds, established] = GENERATE(std::tuple(1, 29, 5), std::tuple(12, 4, 28));
  CAPTURE(lessons, rounds);
  const ClassResult guarded = teach(true, lessons, rounds);
  const ClassResult plain = teach(false, lessons, rounds);
  CHECK(guarded.error < plain.error + 15);
  CHECK(guarded.mean == Approx(1500).margin(15));
  CHECK(guarded.established > established);
}

TEST_CASE("wins over the same player count less and less, until the next day", "[farming]") {
  Pool pool(2);
  for (Stats& stats : pool.players)
    stats = {.strength = {2000, 80}, .rated_at = kDayMs, .established = true, .days = kNewcomerDays};
  const auto gain = [&] {
    const double before = pool.players[0].strength.rating;
    pool.beat(0, 1);
    return pool.players[0].strength.rating - before;
  };
  const double first = gain();
  CHECK(first > 15);
  CHECK(gain() < 0.7 * first);
  for (int battle = 0; battle < 3000; ++battle) gain();
  CHECK(pool.players[0].strength.rating < 2000 + 3 * first);
  ++pool.day;
  CHECK(gain() > 0.6 * first);
}

}  // namespace qiguan::ratings
