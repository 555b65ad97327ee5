#include <catch2/catch.hpp>
#include <random>
#include <set>

#include "common/bots/xiangqi/book.hpp"
#include "common/bots/xiangqi/network.hpp"
#include "common/xiangqi/fen.hpp"
#include "common/xiangqi/movegen.hpp"
#include "tests/common/bots/support.hpp"
#include "tests/common/xiangqi/naive_rules.hpp"

namespace qiguan::xiangqi {

using namespace testing;

namespace {

int network_score(const Position& position) {
  return NetworkEvaluator(trained_network(), NetworkEvaluator::Instructions::portable).evaluate(position);
}

// Each side has an analyst of its own.
std::string outcome_of_playing_out(const std::string& fen, std::uint64_t nodes) {
  bots::Situation situation{"xiangqi", "wxf", fen};
  const auto game = game_of(situation);
  std::array analysts = {bots::Analyst(1 << 22), bots::Analyst(1 << 22)};
  while (!game->outcome().over()) {
    situation.moves.push_back(analysts[game->turn()].analyse(situation, {.nodes = nodes}).line.at(0));
    game->play(situation.moves.back());
  }
  return outcome_of(*game);
}

// Gives how many lines begin with these moves.
int check_book_after(bots::Situation& situation) {
  CHECK_NOTHROW(bots::validate(situation));
  const Texts listed = book_moves(situation.moves);
  int lines = listed.empty() ? 1 : 0;
  for (const std::string& move : std::set(listed.begin(), listed.end())) {
    situation.moves.push_back(move);
    lines += check_book_after(situation);
    situation.moves.pop_back();
  }
  return lines;
}

}  // namespace

TEST_CASE(
    "the network gives one score whatever it saw before, on any processor, for either colour and wing") {
  std::mt19937 random(4);
  NetworkEvaluator following(trained_network());
  for (int round = 0; round < 200; ++round) {
    Position position = round == 0 ? parse_fen(kStandardFen) : naive::random_position(random, kFiles);
    for (int ply = 0; ply < 10 && !legal_moves(position).empty(); ++ply) {
      INFO(to_fen(position));
      const int score = network_score(position);
      REQUIRE(following.evaluate(position) == score);
      REQUIRE(network_score(naive::mirrored(position)) == score);
      REQUIRE(network_score(naive::with_colours_swapped(position)) == score);
      const MoveList moves = legal_moves(position);
      position.play(moves[random() % moves.size()]);
    }
  }
}

TEST_CASE("the network knows what a chariot is worth") {
  CHECK(std::abs(network_score(parse_fen(kStandardFen))) < 100);
  CHECK(network_score(parse_fen("1nbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w")) > 500);
}

TEST_CASE("a horse wins against an advisor, and a chariot against two elephants") {
  const std::string fen =
      GENERATE("4k4/4a4/9/9/9/9/9/9/9/1N1K5 w", "3a5/5k3/9/9/9/9/8N/9/4K4/9 b",
               "4k4/4a4/9/9/9/9/9/4B4/4A4/1NBK1A3 w", "9/4k4/4b4/9/6b2/9/9/4B4/4A3R/2B2K3 b",
               "2b1k4/9/4b4/9/9/9/9/9/9/R2K5 w", "9/4k4/4b4/9/6b2/9/9/9/8R/5K3 b");
  INFO(fen);
  CHECK_THAT(outcome_of_playing_out(fen, 60'000), Catch::StartsWith("1-0"));
}

TEST_CASE("a drawn ending is not called won") {
  const std::string fen =
      GENERATE("2bak4/4a4/4b4/9/9/9/9/9/9/R3K4 w", "2b1ka3/4a4/4b4/9/9/9/9/4B4/4A4/R2AK1B2 b",
               "3k5/9/4b4/9/9/9/9/9/9/1N2K4 w", "4k4/9/9/9/9/9/9/4B4/9/C1BK5 w",
               "2bak4/4a4/4b4/9/4r4/9/9/9/4A4/RN1K5 w");
  INFO(fen);
  CHECK(std::abs(analysed({"xiangqi", "wxf", fen}, 50'000).score) < 150);
}

TEST_CASE("checks and chases in turn hold a draw, though either alone would lose") {
  const std::string fen = "5R3/4k4/9/4r4/9/9/5p3/5A3/5K3/9 b";
  CHECK(analysed({"xiangqi", "wxf", fen}, 1'000'000).score < 300);
}

TEST_CASE("every line of the book is legal, and every level opens from it") {
  bots::Situation situation{"xiangqi", "wxf"};
  CHECK(check_book_after(situation) >= 40);
  for (int level = 1; level <= 8; ++level) {
    CHECK_THAT(book_moves({}), Catch::VectorContains(bot_move(situation, level, level)));
  }
}

}  // namespace qiguan::xiangqi
