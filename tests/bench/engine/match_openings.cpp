#include "tests/bench/engine/match_openings.hpp"

#include <algorithm>
#include <cstdlib>
#include <random>
#include <string>

#include "common/gomoku/point.hpp"

namespace qiguan::bench {
namespace {

void play_six_plies(bots::Situation& situation, std::mt19937_64& random) {
  while (situation.moves.size() < 6)
    situation.moves.push_back(bots::choose_move(situation, 4, random(), {}).line.at(0));
}

// Three to six, within a square of five by five anywhere off the edge. So few make no foul.
void scatter_stones(bots::Situation& situation, std::mt19937_64& random) {
  const auto below = [&](int bound) { return static_cast<int>(random() % bound); };
  const gomoku::Point corner{1 + below(9), 1 + below(9)};
  const int count = 3 + below(4);
  while (std::ssize(situation.moves) < count) {
    const std::string name = gomoku::point_name({corner.column + below(5), corner.row + below(5)});
    if (std::ranges::count(situation.moves, name) == 0) situation.moves.push_back(name);
  }
}

}  // namespace

bots::Situation even_opening(const bots::Situation& start, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  while (true) {
    bots::Situation situation = start;
    (start.game == "gomoku" ? scatter_stones : play_six_plies)(situation, random);
    bots::Analyst judge(1 << 18);
    const auto lead = [&](std::uint64_t nodes) {
      return std::abs(judge.analyse(situation, {.nodes = nodes}).score);
    };
    if (lead(1'000) < 200 && lead(10'000) < 120) return situation;
  }
}

}  // namespace qiguan::bench
