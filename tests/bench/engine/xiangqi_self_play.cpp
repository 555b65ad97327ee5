#include "tests/bench/engine/xiangqi_self_play.hpp"

#include <cmath>
#include <cstdlib>
#include <random>
#include <string>

#include "common/bots/search/deepen.hpp"
#include "common/bots/xiangqi/tree.hpp"
#include "common/xiangqi/check.hpp"
#include "common/xiangqi/fen.hpp"
#include "common/xiangqi/iccs.hpp"
#include "tests/bench/engine/training.hpp"

namespace qiguan::bench {
namespace {

using namespace xiangqi;

constexpr int kLongestGame = 240;
constexpr int kLongestLull = 50;
constexpr int kDecidedScore = 1500;
// A position's label is its search score blended with later ones, each ply counting this much of the last.
constexpr double kForesight = 0.93;

// Every other game lacks some pieces, or uneven material and endings would be too rare to learn.
std::string varied_start(std::mt19937_64& random) {
  Setup setup = parse_setup(kStandardFen);
  const std::uint64_t percent_gone = random() % 2 == 0 ? 0 : 10 + random() % 50;
  for (const Square square : kSquares) {
    if (!setup.board[square].belongs_to(kRed) || file_of(square) == kFiles / 2) continue;
    const bool pair_gone = random() % 100 < percent_gone;
    for (const Square one : {square, square_at(kFiles - 1 - file_of(square), kRanks - 1 - rank_of(square))}) {
      const bool exception = percent_gone > 0 && setup.board[one].kind() != kChariot && random() % 10 == 0;
      if (pair_gone != exception) setup.board[one] = Piece();
    }
  }
  return to_fen(Position(setup));
}

}  // namespace

std::vector<Lesson> play_for_lessons(const Weights& weights, std::uint64_t nodes, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  bots::Situation situation{.game = "xiangqi", .rule = "wxf", .start = varied_start(random)};
  Position position = parse_fen(situation.start);
  bots::Table table(1 << 20);
  std::vector<Lesson> plies;
  std::vector<bool> quiet;
  double outcome = 0.5;
  for (int ply = 0; position.quiet_plies() < kLongestLull; ++ply) {
    table.start_search();
    const bots::Style style{.nodes = nodes, .whim = 8, .opening_whim = 120};
    const bots::Analysis analysis = deepen(*grow_tree(situation, table, weights), style, random(), {});
    const double seen = expectation(position.turn() == kRed ? analysis.score : -analysis.score);
    if (analysis.line.empty() || std::abs(analysis.score) > kDecidedScore || ply == kLongestGame) {
      outcome = seen;
      break;
    }
    const Move move = parse_iccs(analysis.line.front()).value();
    plies.push_back({position, seen});
    quiet.push_back(!in_check(position) && !position.at(move.to));
    position.play(move);
    situation.moves.push_back(analysis.line.front());
  }

  std::vector<Lesson> lessons;
  for (std::size_t ply = plies.size(); ply-- > 0;) {
    outcome = std::lerp(plies[ply].red_expectation, outcome, kForesight);
    if (quiet[ply]) lessons.push_back({plies[ply].position, outcome});
  }
  return lessons;
}

}  // namespace qiguan::bench
