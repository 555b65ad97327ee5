#include <catch2/catch.hpp>
#include <random>
#include <set>
#include <utility>

#include "common/bots/search/table.hpp"
#include "tests/common/bots/support.hpp"

namespace qiguan::bots {

using namespace testing;

TEST_CASE("whole games under every rule have only legal lines, and a far higher level wins them") {
  std::mt19937_64 chance(1);
  const auto recorded = [&](const game::Game& game, const std::string& move) {
    return move + game.uncover(move, chance()).letters();
  };
  for (const game::Kind& kind : game::kinds()) {
    for (const std::string_view rule : kind.rules) {
      for (const int strong_seat : {0, 1}) {
        INFO(kind.name << ' ' << rule << ", seat " << strong_seat);
        Situation situation{std::string(kind.name), std::string(rule)};
        const auto game = game_of(situation);
        while (!game->outcome().over()) {
          const Analysis analysis = choose_move(situation, game->turn() == strong_seat ? 5 : 1, 1, {});
          const auto ahead = game->clone();
          for (const std::string& move : analysis.line) play_all(*ahead, {recorded(*ahead, move)});
          situation.moves.push_back(recorded(*game, analysis.line.at(0)));
          game->play(situation.moves.back());
        }
        CHECK(game->outcome() == game::loss_for(1 - strong_seat, game->outcome().reason));

        const Analysis end = analysed(situation);
        CHECK(end.line.empty());
        CHECK(end.plies_to_end == 0);
        CHECK(end.score < -29'000);
      }
    }
  }
}

TEST_CASE("a seed settles the opening, and other seeds give others") {
  const std::string game = GENERATE("xiangqi", "gomoku");
  const int level = GENERATE(1, 4, 8);
  const auto opening = [&](std::uint64_t seed) {
    Situation situation{game};
    while (situation.moves.size() < 3) situation.moves.push_back(bot_move(situation, level, seed));
    return situation.moves;
  };
  std::set<Texts> openings;
  for (int seed = 0; seed < 10; ++seed) openings.insert(opening(seed));
  CAPTURE(game, level);
  CHECK(openings.size() >= 6);
  CHECK(opening(3) == opening(3));
}

TEST_CASE("a search keeps to its budget and still has a move") {
  const Situation situation = GENERATE(Situation{"xiangqi", "wxf", "", {"h2e2"}},
                                       Situation{"gomoku", "renju", "", {"h8", "h9", "j9"}});
  const auto search = [&](const Budget& budget) {
    Analysis analysis = choose_move(situation, kStrongestLevel, 0, budget);
    CHECK(refusal_of(*game_of(situation), analysis.line.at(0)) == "none");
    return analysis;
  };
  for (const std::uint64_t nodes : {0, 1, 777}) CHECK(search({.nodes = nodes}).nodes == nodes);
  CHECK(search({.depth = 3}).depth == 3);
  CHECK(search({.should_stop = [] { return true; }}).nodes == 512);
  CHECK(search({.should_deepen = [](const Analysis& so_far) { return so_far.depth < 2; }}).depth == 2);
  CHECK(search({.depth = 2, .considers = [](const std::string&) { return false; }}).depth == 2);
}

TEST_CASE("several lines start with different moves, best first, and are no more than there are moves") {
  const Situation situation = GENERATE(Situation{"xiangqi", "wxf", "", {"h2e2", "h7h3"}},
                                       Situation{"gomoku", "renju", "", {"h8", "h9", "j9"}});
  const Analysis best = Analyst(1 << 20).analyse(situation, {.depth = 4, .lines = 4});
  REQUIRE(best.alternatives.size() == 3);
  std::set<std::string> moves = {best.line.at(0)};
  for (int score = best.score; const Analysis& other : best.alternatives) {
    CHECK(moves.insert(other.line.at(0)).second);
    CHECK(other.score <= std::exchange(score, other.score));
  }
  const Situation one_move{"xiangqi", "wxf", "R2k5/9/9/p8/9/9/9/9/9/4K4 b"};
  CHECK(Analyst(1 << 10).analyse(one_move, {.depth = 2, .lines = 4}).alternatives.empty());
}

TEST_CASE("an analyst gets to a depth sooner by what its helper has found") {
  const auto nodes_after_help_to = [](int depth) {
    Analyst analyst(1 << 20);
    analyst.make_helper()->analyse({"xiangqi"}, {.depth = depth});
    return analyst.analyse({"xiangqi"}, {.depth = 8}).nodes;
  };
  CHECK(nodes_after_help_to(10) < nodes_after_help_to(0));
}

TEST_CASE("a bot does not think long about its only move") {
  const Analysis analysis =
      choose_move({"xiangqi", "wxf", "R2k5/9/9/p8/9/9/9/9/9/4K4 b"}, kStrongestLevel, 0, {});
  CHECK(analysis.line.at(0) == "d9d8");
  CHECK(analysis.depth == 1);
}

TEST_CASE("what cannot be searched is refused with its cause") {
  using Catch::Contains;
  CHECK_THROWS_WITH(validate({"chess"}), Contains("xiangqi, gomoku and jieqi"));
  CHECK_THROWS_WITH(validate({"xiangqi", "renju"}), Contains("no such rule"));
  CHECK_THROWS_AS(validate({"xiangqi", "", "9/9"}), game::BadPosition);
  CHECK_THROWS_WITH(validate({"xiangqi", "", "", {"h2e2", "h2"}}), Contains("Move 2 is not two points"));
  CHECK_THROWS_WITH(validate({"xiangqi", "", "", {"a0a5"}}), Contains("Move 1, a0a5, is illegal"));
  CHECK_THROWS_WITH(validate({"gomoku", "", "", {"h8", "h8"}}), Contains("already a stone"));
  CHECK_THROWS_WITH(validate({"gomoku", "", "", Texts(kMaxMoves + 1)}), Contains("at most 10000"));
  for (const int level : {0, 9})
    CHECK_THROWS_WITH(choose_move({"xiangqi"}, level, 0, {}), Contains("1 to 8"));
}

TEST_CASE("an analyst gets to a depth sooner the second time, unless the rule has changed") {
  Analyst analyst(1 << 20);
  const auto nodes_for = [&](const std::string& rule, int depth) {
    return analyst.analyse({"xiangqi", rule}, {.depth = depth}).nodes;
  };
  const std::uint64_t afresh = nodes_for("wxf", 5);
  nodes_for("wxf", 9);
  CHECK(nodes_for("wxf", 5) < afresh);
  CHECK(nodes_for("wxf-refuse", 5) == afresh);
}

TEST_CASE("the table counts a forced result from the position, wherever that is met again") {
  Table table(1024);
  table.store(42, 4, 3, win_at(7), Table::kExact, 9);
  CHECK(table.find(42, 2)->score == win_at(5));
  CHECK_FALSE(table.find(43, 2));
}

}  // namespace qiguan::bots
