#include <catch2/catch.hpp>
#include <random>

#include "common/bots/gomoku/expert/fours.hpp"
#include "common/bots/gomoku/field.hpp"
#include "common/bots/gomoku/tree.hpp"
#include "common/bots/search/deepen.hpp"
#include "common/gomoku/fen.hpp"
#include "common/gomoku/renju.hpp"
#include "tests/common/bots/support.hpp"

namespace qiguan::gomoku::expert {
namespace {

// Stones on eight by eight points, where none makes `too_much`. Some are taken back on the way.
Position scatter(Grid& grid, std::mt19937& random, int tries, Grade too_much) {
  const auto below = [&](int bound) { return static_cast<int>(random() % bound); };
  const Point corner{below(2) * (kSize - 8), below(kSize - 7)};
  Board board;
  for (; tries > 0; --tries) {
    const Point point{corner.column + below(8), corner.row + below(8)};
    const Colour colour = grid.turn();
    if (board.at(point) || grid.entry(colour, spot_of(point)).grade >= too_much) continue;
    grid.play(spot_of(point));
    if (below(5) == 0) {
      grid.take_back();
    } else {
      board.place(point, colour);
    }
  }
  return {board, grid.turn()};
}

}  // namespace

TEST_CASE("a grid knows the winning points and the fouls, and is the same however it was reached") {
  const Rule rule = GENERATE(Rule::freestyle, Rule::standard, Rule::renju);
  std::mt19937 random(1);
  int fives = 0;
  for (int round = 0; round < 40; ++round) {
    Grid grid({}, rule);
    const Position position = scatter(grid, random, 30 + round, kMakesFive);
    INFO(to_fen(position));
    const Grid fresh(position, rule);
    REQUIRE(grid.key() == fresh.key());
    REQUIRE(grid.estimate() == fresh.estimate());
    for (const Colour colour : {kBlack, kWhite}) {
      const Spot misjudged = grid.empty().find([&](Spot spot) {
        Board after = position.board;
        after.place(point_at(spot), colour);
        const bool wins = !winning_row(after, point_at(spot), rule).empty();
        const bool foul = grid.has_fouls(colour) && foul_at(position.board, point_at(spot)) != Foul::none;
        return wins != grid.spots(colour, kMakesFive).contains(spot) || foul == grid.allows(colour, spot) ||
               grid.cross(colour, spot) != fresh.cross(colour, spot);
      });
      REQUIRE(misjudged == kNoSpot);
      fives += grid.count(colour, kMakesFive);
    }
  }
  CHECK(fives > 10);
}

TEST_CASE("no move but a block stops an open four") {
  const Rule rule = GENERATE(Rule::freestyle, Rule::standard, Rule::renju);
  std::mt19937 random(2);
  int threats = 0;
  for (int round = 0; round < 100; ++round) {
    Grid grid({}, rule);
    const Position position = scatter(grid, random, 40, kMakesFour);
    if (!grid.is_threatened()) continue;
    ++threats;
    INFO(to_fen(position));
    Field field(position, rule);
    const Spot overlooked = (grid.empty() - grid.blocks()).find([&](Spot spot) {
      field.play(cell_of(point_at(spot)));
      const bool stopped = field.find(field.turn(), Threat::open_four) == kNoCell;
      field.take_back(cell_of(point_at(spot)));
      return stopped;
    });
    REQUIRE(overlooked == kNoSpot);
  }
  CHECK(threats > 10);
}

TEST_CASE("a win that the expert announces holds against every reply on the board") {
  const std::string rule = GENERATE("freestyle", "standard", "renju");
  std::mt19937 random(3);
  bots::Table table(1 << 18);
  // By the plain search, which shares no code with the expert's.
  const auto wins_within = [&](const bots::Situation& situation, int plies) {
    const auto is_soon = [&](const bots::Analysis& found) { return found.score >= bots::win_at(plies); };
    const bots::Budget budget{
        .nodes = 1'000'000, .should_deepen = [&](const bots::Analysis& so_far) { return !is_soon(so_far); }};
    return is_soon(deepen(*gomoku::grow_tree(situation, table), {}, 0, budget));
  };
  for (int wins = 0; wins < 3;) {
    Grid grid({}, rule_named(rule));
    bots::Situation situation{"gomoku", rule, to_fen(scatter(grid, random, 24, kMakesFour))};
    const bots::Analysis analysis = testing::analysed(situation, 3'000);
    if (analysis.score < bots::win_at(9) || analysis.score > bots::win_at(7)) continue;
    ++wins;
    situation.moves = {analysis.line.front()};
    for (const std::string& reply : testing::game_of(situation)->legal()) {
      situation.moves = {analysis.line.front(), reply};
      CAPTURE(situation.start, situation.moves);
      REQUIRE(wins_within(situation, *analysis.plies_to_end - 2));
    }
  }
}

TEST_CASE("the expert beats the plain search with either colour, on the same nodes") {
  const std::string rule = GENERATE("freestyle", "standard", "renju");
  int wins = 0;
  for (const char* opening : {"c3 e4 d6", "h13 j12 k14 g11", "b8 d9 e6 c11 d12"}) {
    for (const int seat : {0, 1}) {
      bots::Situation situation{"gomoku", rule, std::string(kStandardFen), testing::split(opening)};
      const auto game = testing::game_of(situation);
      while (!game->outcome().over()) {
        situation.moves.push_back(testing::bot_move(situation, game->turn() == seat ? 7 : 6, 0, 2'000));
        game->play(situation.moves.back());
      }
      wins += game->outcome().result == game::loss_for(1 - seat, game::Reason::none).result;
    }
  }
  CHECK(wins >= 4);
}

TEST_CASE("the expert weighs the moves that it is kept to, however unlikely they are") {
  const bots::Budget budget{
      .nodes = 5'000, .considers = [](const std::string& move) { return move[0] == 'a' || move == "e5"; }};
  const bots::Situation situation{"gomoku", "renju", "", {"h8", "i8", "g7", "f6", "g9", "d4"}};
  CHECK(bots::Analyst(1 << 18).analyse(situation, budget).line.at(0) == "e5");
}

TEST_CASE("even a very short search plays a win by fours") {
  const std::string rule = GENERATE("freestyle", "standard", "renju");
  std::mt19937 random(4);
  for (int wins = 0; wins < 20;) {
    Grid grid({}, rule_named(rule));
    const std::string fen = to_fen(scatter(grid, random, 60, kMakesFour));
    if (grid.has_at_least(grid.turn(), kMakesFourThree) || start_of_win_by_fours(grid) == kNoSpot) continue;
    ++wins;
    INFO(fen);
    CHECK(testing::analysed({"gomoku", rule, fen}, 100).score > 29'000);
  }
}

TEST_CASE("the expert fills the last points of a drawn board") {
  Position position;
  for (int index = 0; index < kPointCount - 3; ++index) {
    const Point point = nth_point(index);
    position.board.place(point, (point.column / 2 + point.row) % 2 == 0 ? kBlack : kWhite);
  }
  const bots::Analysis analysis = testing::analysed({"gomoku", "freestyle", to_fen(position)});
  CHECK(analysis.score == 0);
  CHECK(analysis.line.size() == 3);
}

}  // namespace qiguan::gomoku::expert
