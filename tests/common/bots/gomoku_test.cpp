#include <catch2/catch.hpp>
#include <random>

#include "common/bots/gomoku/field.hpp"
#include "common/bots/gomoku/threat_search.hpp"
#include "common/gomoku/fen.hpp"
#include "common/gomoku/kind.hpp"
#include "tests/common/bots/support.hpp"
#include "tests/common/gomoku/support.hpp"

namespace qiguan::gomoku {

using namespace testing;

namespace {

bots::Situation stones(const std::string& rule, const std::string& black, const std::string& white,
                       Colour turn) {
  return {"gomoku", rule, to_fen({board_with(black, white), turn})};
}

std::optional<int> plies_by_threats(Field& field, bool with_threes) {
  bots::BestLines lines;
  const bots::Budget budget;
  bots::Meter meter(budget);
  return ThreatSearch(field, lines, meter, {7, with_threes, 5'000}).win_from(0);
}

// Whether the side to move, playing as the threat search says, wins against every reply.
bool threats_hold(Field& field) {
  bots::BestLines lines;
  const bots::Budget budget;
  bots::Meter meter(budget);
  const std::optional<int> end = ThreatSearch(field, lines, meter, {7, true, 5'000}).win_from(0);
  if (!end || end == 1) return end.has_value();
  const Cell threat = lines.from(0).front();
  field.play(threat);
  bool holds = field.count(field.turn(), Threat::five) == 0;
  for (int index = 0; index < kPointCount && holds; ++index) {
    const Cell reply = cell_of(nth_point(index));
    if (!field.is_empty(reply) || !field.allows(field.turn(), reply)) continue;
    field.play(reply);
    // It has lost the thread of the attack, so may need many more nodes.
    holds = ThreatSearch(field, lines, meter, {7, true, 5'000'000}).win_from(0).has_value();
    if (!holds) UNSCOPED_INFO(point_name(point_of(threat)) << " fails to " << point_name(point_of(reply)));
    field.take_back(reply);
  }
  field.take_back(threat);
  return holds;
}

}  // namespace

TEST_CASE("a field knows the winning points, and is the same however it was reached") {
  const Rule rule = GENERATE(Rule::freestyle, Rule::standard, Rule::renju);
  std::mt19937 random(1);
  int fives = 0;
  for (int round = 0; round < 12; ++round) {
    Field field({}, rule);
    const int corner = round % 2 == 0 ? 0 : kSize - 8;
    for (int tries = 0; tries < 60; ++tries) {
      const Cell cell =
          cell_of({corner + static_cast<int>(random() % 8), corner + static_cast<int>(random() % 8)});
      if (!field.is_empty(cell) || field.threat(field.turn(), cell) == Threat::five) continue;
      field.play(cell);
      if (random() % 4 == 0) field.take_back(cell);
    }
    const Field fresh({field.board(), field.turn()}, rule);
    REQUIRE(field.key() == fresh.key());
    REQUIRE(field.estimate() == fresh.estimate());
    for (int index = 0; index < 2 * kPointCount; ++index) {
      const Point point = nth_point(index / 2);
      const auto colour = static_cast<Colour>(index % 2);
      if (field.board().at(point)) continue;
      Board after = field.board();
      after.place(point, colour);
      const bool wins = !winning_row(after, point, rule).empty();
      REQUIRE(wins == (field.threat(colour, cell_of(point)) == Threat::five));
      fives += wins;
    }
  }
  CHECK(fives > 5);
}

TEST_CASE("every level completes a five, and those that search block one") {
  for (int level = 1; level <= 8; ++level) {
    CHECK(bot_move(stones("renju", "h8 i8 j8 k8", "g8 a1 a2 a3 a4", kBlack), level, level) == "l8");
    if (level >= 3)
      CHECK(bot_move(stones("renju", "h8 i8 j8 k8", "g8 c3 c4 c5", kWhite), level, level) == "l8");
  }
}

TEST_CASE("six in a row wins only where the rule says so") {
  const std::string six = "c8 d8 e8 g8 h8";
  const auto wins_at_once = [](const bots::Situation& situation) {
    return analysed(situation, 500).plies_to_end == 1;
  };
  CHECK(wins_at_once(stones("freestyle", six, "", kBlack)));
  CHECK_FALSE(wins_at_once(stones("standard", six, "", kBlack)));
  CHECK_FALSE(wins_at_once(stones("renju", six, "", kBlack)));
  CHECK(wins_at_once(stones("renju", "", six, kWhite)));
}

TEST_CASE("in renju Black avoids a foul, and White wins by a four that only a foul would stop") {
  const std::string two_twos = "f8 g8 h6 h7";
  CHECK(analysed(stones("freestyle", two_twos, "a1", kBlack)).score > 29'000);
  for (int level = 1; level <= 8; ++level)
    CHECK(bot_move(stones("renju", two_twos, "a1", kBlack), level, 0) != "h8");

  const bots::Analysis trap = analysed(stones("renju", two_twos + " m13", "j10 k11 l12", kWhite));
  CHECK(trap.line.at(0) == "i9");
  CHECK(trap.plies_to_end == 3);
}

TEST_CASE("the threat search wins by fours alone, and by threes only when allowed") {
  Field fours({board_with("e8 f8 g8 h5 h6", "d8"), kBlack}, Rule::freestyle);
  CHECK(plies_by_threats(fours, false) == 5);
  Field threes({board_with("f8 g8 h5 h6", "a1"), kBlack}, Rule::freestyle);
  CHECK_FALSE(plies_by_threats(threes, false));
  CHECK(plies_by_threats(threes, true));
  // White's open three comes first.
  Field too_slow({board_with("f8 g8 h5 h6", "k13 l13 m13"), kBlack}, Rule::freestyle);
  CHECK_FALSE(plies_by_threats(too_slow, true));
}

TEST_CASE("a win by threats holds against every reply on the board") {
  const Rule rule = GENERATE(Rule::freestyle, Rule::standard, Rule::renju);
  std::mt19937 random(2);
  int wins = 0;
  for (int round = 0; round < 80; ++round) {
    Field field({}, rule);
    for (int tries = 0; tries < 14 + round % 9; ++tries) {
      const Cell cell = cell_of({3 + static_cast<int>(random() % 8), 3 + static_cast<int>(random() % 8)});
      if (field.is_empty(cell) && field.threat(field.turn(), cell) < Threat::open_four) field.play(cell);
    }
    if (plies_by_threats(field, true).value_or(0) < 5) continue;
    INFO(to_fen({field.board(), field.turn()}));
    REQUIRE(threats_hold(field));
    ++wins;
  }
  CHECK(wins > 10);
}

TEST_CASE("weak and strong bots play each opening rule through to ordinary moves") {
  for (const game::Opening& opening : gomoku::game_kind().openings) {
    for (const int level : {bots::kWeakestLevel, bots::kStrongestLevel}) {
      bots::Situation situation{.game = "gomoku", .opening = std::string(opening.name)};
      const auto game = opening.start();
      for (int ordinary = 0; ordinary < 2; ordinary += game->prompt() ? 0 : 1) {
        situation.moves.push_back(bots::choose_move(situation, level, level, {.nodes = 4'000}).line.at(0));
        CAPTURE(situation.moves);
        REQUIRE_FALSE(game->objection(situation.moves.back()));
        game->play(situation.moves.back());
      }
    }
  }
}

TEST_CASE("in an opening a bot takes the better colour, and keeps the opponent's worst stone") {
  const auto decision = [](const char* opening, const std::string& moves) {
    const bots::Situation situation{.game = "gomoku", .moves = testing::split(moves), .opening = opening};
    return bots::choose_move(situation, 6, 1, {.nodes = 50'000}).line.at(0);
  };
  CHECK(decision("swap2", "h8 a1 h9") == "swap");
  CHECK(parse_point(decision("swap2", "a1 h8 o15")));
  CHECK(decision("swap2", "a1 h8 o15 extend h9 a15") == "swap");
  CHECK(decision("swap2", "h8 a1 h9 extend o15 i8") == "stay");
  CHECK(decision("soosyrv8", "h8 h9 i8 a15 declare:2 offer:g8 offer:o1") == "o1");
  CHECK(decision("soosyrv8", "h8 h9 i8 a15 declare:1 swap").starts_with("offer:"));
}

}  // namespace qiguan::gomoku
