#include "tests/bench/engine/xiangqi_self_play.hpp"

#include <cmath>
#include <cstdlib>
#include <iomanip>
#include <iostream>
#include <random>
#include <string>

#include "common/bots/search/deepen.hpp"
#include "common/bots/xiangqi/book.hpp"
#include "common/bots/xiangqi/survey.hpp"
#include "common/bots/xiangqi/tree.hpp"
#include "common/xiangqi/check.hpp"
#include "common/xiangqi/fen.hpp"
#include "common/xiangqi/iccs.hpp"
#include "tests/bench/engine/training.hpp"

namespace qiguan::bench {
namespace {

using namespace xiangqi;

constexpr std::size_t kLongestGame = 240;
constexpr std::size_t kLoosePlies = 6;
constexpr int kLongestLull = 40;
constexpr int kDecidedScore = 1300;
// A position's label is its search score blended with later ones, each ply counting this much of the last.
constexpr double kForesight = 0.7;

// Every third game lacks some pieces, or uneven material and endings would be too rare to learn.
std::string varied_start(std::mt19937_64& random) {
  Setup setup = parse_setup(kStandardFen);
  const std::uint64_t percent_gone = random() % 3 != 0 ? 0 : 10 + random() % 50;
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

// Some moves of the book, if it knows the start.
std::vector<std::string> book_opening(const std::string& start, std::mt19937_64& random) {
  std::vector<std::string> played;
  for (std::uint64_t plies = start == kStandardFen ? random() % 10 : 0; plies > 0; --plies) {
    const std::vector<std::string> moves = book_moves(played);
    if (!moves.empty()) played.push_back(moves[random() % moves.size()]);
  }
  return played;
}

}  // namespace

std::ostream& operator<<(std::ostream& out, const ScoredGame& game) {
  out << std::quoted(game.start) << ' ' << game.moves.size();
  for (const std::string& move : game.moves) out << ' ' << move;
  for (const int score : game.scores) out << ' ' << score;
  return out << '\n';
}

std::istream& operator>>(std::istream& in, ScoredGame& game) {
  std::size_t plies = 0;
  in >> std::quoted(game.start) >> plies;
  game.moves.resize(plies);
  game.scores.resize(plies + 1);
  for (std::string& move : game.moves) in >> move;
  for (int& score : game.scores) in >> score;
  return in;
}

ScoredGame play_itself(const std::shared_ptr<Knowledge>& knowledge, std::uint64_t nodes, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  const std::string start = varied_start(random);
  Position position = parse_fen(start);
  for (const std::string& move : book_opening(start, random)) position.play(parse_iccs(move).value());
  ScoredGame game{to_fen(position)};
  // Only the moves since the last capture can repeat, and a search would replay all that it is given.
  bots::Situation situation{.game = "xiangqi", .rule = "wxf", .start = game.start};
  bots::Table table(1 << 18);
  for (int level_plies = 0;;) {
    table.start_search();
    const bool opens = game.moves.size() < kLoosePlies;
    const bots::Style style{.nodes = opens ? nodes / 2 : nodes, .whim = opens ? 90 : 6};
    const bots::Analysis analysis = deepen(*grow_tree_with(situation, table, knowledge), style, random(), {});
    game.scores.push_back(position.turn() == kRed ? analysis.score : -analysis.score);
    const bool is_level = std::abs(analysis.score) < 30 && Survey(position).phase() <= kFullPhase / 3;
    level_plies = is_level ? level_plies + 1 : 0;
    if (analysis.line.empty() || std::abs(analysis.score) > kDecidedScore ||
        game.moves.size() == kLongestGame || position.quiet_plies() >= kLongestLull ||
        level_plies > kLongestLull / 4) {
      return game;
    }
    game.moves.push_back(analysis.line.front());
    situation.moves.push_back(game.moves.back());
    if (position.play(parse_iccs(game.moves.back()).value()).captured)
      situation = {.game = "xiangqi", .rule = "wxf", .start = to_fen(position)};
  }
}

std::vector<Lesson> lessons_of(const ScoredGame& game) {
  std::vector<double> outcomes(game.scores.size(), expectation(game.scores.back()));
  for (std::size_t ply = game.moves.size(); ply-- > 0;)
    outcomes[ply] = std::lerp(expectation(game.scores[ply]), outcomes[ply + 1], kForesight);

  std::vector<Lesson> lessons;
  Position position = parse_fen(game.start);
  for (std::size_t ply = 0; ply < game.moves.size(); ++ply) {
    const Move move = parse_iccs(game.moves[ply]).value();
    if (ply >= kLoosePlies / 2 && !in_check(position) && !position.at(move.to))
      lessons.push_back({position, outcomes[ply]});
    position.play(move);
  }
  return lessons;
}

}  // namespace qiguan::bench
