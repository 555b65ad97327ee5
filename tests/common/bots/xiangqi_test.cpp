#include <catch2/catch.hpp>
#include <random>

#include "common/bots/xiangqi/evaluate.hpp"
#include "common/bots/xiangqi/exchange.hpp"
#include "common/bots/xiangqi/path.hpp"
#include "common/bots/xiangqi/point_set.hpp"
#include "common/xiangqi/fen.hpp"
#include "common/xiangqi/movegen.hpp"
#include "tests/common/bots/support.hpp"
#include "tests/common/xiangqi/naive_rules.hpp"

namespace qiguan::xiangqi {

using namespace testing;

namespace {

// By trying everything.
bool wins_within(Position& position, int plies) {
  return plies > 0 && std::ranges::any_of(legal_moves(position), [&](Move move) {
           const Undo undo = position.play(move);
           const bool wins = std::ranges::all_of(legal_moves(position), [&](Move reply) {
             const Undo reply_undo = position.play(reply);
             const bool still_wins = wins_within(position, plies - 2);
             position.take_back(reply_undo);
             return still_wins;
           });
           position.take_back(undo);
           return wins;
         });
}

// By playing the captures out.
int naive_gain(Position& position, Move move) {
  const Piece mover = position.at(move.from);
  const Undo undo = position.play(move);
  std::optional<Move> reply;
  for (const PieceKind kind : {kPawn, kAdvisor, kElephant, kHorse, kCannon, kChariot, kGeneral}) {
    const PieceId first = first_id(opponent(mover.side()), kind);
    for (PieceId id = first; id < first + full_count(kind) && !reply; ++id) {
      const Square from = position.square_of(id);
      if (from != kNowhere && naive::reaches(naive::board_of(position), from, move.to))
        reply = {from, move.to};
    }
  }
  int gain = undo.captured ? kPlainValues[undo.captured.kind()] : 0;
  if (reply) gain -= mover.kind() == kGeneral ? 10'000 : std::max(naive_gain(position, *reply), 0);
  position.take_back(undo);
  return gain;
}

int gain_of(const std::string& fen, const std::string& move) {
  Position position = parse_fen(fen);
  return exchange_gain(position, parse_iccs(move).value());
}

std::optional<int> score_of_repeating(const std::string& fen, Rule rule, const std::string& played,
                                      const std::string& searched) {
  std::vector<Move> moves;
  for (const std::string& move : split(played)) moves.push_back(parse_iccs(move).value());
  Path path(parse_fen(fen), moves, rule);
  for (const std::string& move : split(searched)) path.play(parse_iccs(move).value());
  return path.repetition_score();
}

}  // namespace

TEST_CASE("attack sets and the list of captures agree with the rules") {
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    const Position position = naive::random_position(random, 5 + 4 * (round % 2));
    INFO(to_fen(position));
    Texts expected;
    for (const Move move : legal_moves(position)) {
      if (position.at(move.to)) expected.push_back(to_iccs(move));
    }
    Texts captures;
    for (const Move move : legal_captures(position)) captures.push_back(to_iccs(move));
    REQUIRE(sorted(captures) == sorted(expected));

    const naive::Board board = naive::board_of(position);
    for (const Square from : kSquares) {
      const Piece piece = position.at(from);
      if (!piece) continue;
      for (const Square to : kSquares) {
        if (!position.at(to).belongs_to(opponent(piece.side()))) continue;
        const bool attacked = (attacks(position, piece.side(), piece.kind(), from) & kPoint[to]) != 0;
        REQUIRE(attacked == naive::reaches(board, from, to));
        if (piece.kind() == kHorse) REQUIRE(attacked == ((horse_origins(position, to) & kPoint[from]) != 0));
      }
    }
  }
}

TEST_CASE("the evaluation favours neither colour nor wing") {
  std::mt19937 random(2);
  for (int round = 0; round < 500; ++round) {
    const Position position = naive::random_position(random, kFiles);
    INFO(to_fen(position));
    const int score = evaluate(position, tuned_weights());
    REQUIRE(evaluate(naive::mirrored(position), tuned_weights()) == score);
    REQUIRE(evaluate(naive::with_colours_swapped(position), tuned_weights()) == score);
  }
}

TEST_CASE("a chariot is worth much, and guards alone are no lead") {
  CHECK(evaluate(parse_fen("1nbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w"),
                 tuned_weights()) > 600);
  CHECK(evaluate(parse_fen("3k5/9/9/p8/9/9/9/4B4/4A4/2BAK4 w"), tuned_weights()) <= 0);
}

TEST_CASE("an exchange follows screens as they come and go") {
  CHECK(gain_of("3k5/9/9/p8/9/9/9/9/R8/4K4 w", "a1a6") == kPlainValues[kPawn]);
  CHECK(gain_of("c2k5/9/b8/p8/9/9/9/9/R8/4K4 w", "a1a6") == kPlainValues[kPawn] - kPlainValues[kChariot]);
  // Once the chariot has gone, the cannon has one screen, or none.
  CHECK(gain_of("3k5/9/9/n7r/9/9/9/R8/N8/C3K4 w", "a2a6") == kPlainValues[kHorse]);
  CHECK(gain_of("3k5/9/9/n7r/9/9/9/R8/9/C3K4 w", "a2a6") == kPlainValues[kHorse] - kPlainValues[kChariot]);
}

TEST_CASE("an exchange comes out as if its captures were played") {
  std::mt19937 random(5);
  for (int round = 0; round < 300; ++round) {
    Position position = naive::random_position(random, 5 + 4 * (round % 2));
    for (const Move move : legal_moves(position)) {
      INFO(to_fen(position) << ' ' << to_iccs(move));
      const int gain = naive_gain(position, move);
      REQUIRE(exchange_gain(position, move) == gain);
      REQUIRE(exchange_gains(position, move, gain));
      REQUIRE_FALSE(exchange_gains(position, move, gain + 1));
    }
  }
}

TEST_CASE("a win within two moves is found exactly when there is one") {
  std::mt19937 random(3);
  int wins = 0;
  for (int round = 0; round < 150; ++round) {
    Position position = naive::random_position(random, 5);
    if (legal_moves(position).empty()) continue;
    INFO(to_fen(position));
    const bots::Analysis analysis = analysed({"xiangqi", "wxf", to_fen(position)}, 10'000);
    const bool found = analysis.score > 0 && analysis.plies_to_end.value_or(99) <= 3;
    REQUIRE(found == wins_within(position, 3));
    wins += found;
  }
  CHECK(wins > 10);
}

TEST_CASE("every level takes a mate in one") {
  for (int level = 1; level <= 8; ++level) {
    bots::Situation situation{"xiangqi", "wxf", "4k4/R8/9/9/9/9/p8/9/1R7/3K5 w"};
    situation.moves.push_back(bot_move(situation, level, level));
    CHECK_THAT(outcome_of(*game_of(situation)), Catch::StartsWith("1-0"));
  }
}

TEST_CASE("the search scores a repetition by who is to blame") {
  const std::string checking = "3k5/R8/9/9/9/9/9/9/9/4K4 w";
  const std::string lap = "a8a9 d9d8 a9a8 d8d9";
  CHECK(score_of_repeating(checking, Rule::wxf, "", "a8a9 d9d8 a9a8") == std::nullopt);
  CHECK(score_of_repeating(checking, Rule::wxf, "", lap + " a8a9") == std::nullopt);
  CHECK(score_of_repeating(checking, Rule::wxf, "", lap + ' ' + lap + " a8a9") == bots::kLargestEstimate);
  CHECK(score_of_repeating(checking, Rule::wxf, lap, "a8a9") == std::nullopt);
  CHECK(score_of_repeating(checking, Rule::wxf, lap + " a8a9 d9d8 a9a8", "d8d9") == -bots::kLargestEstimate);
  CHECK(score_of_repeating(checking, Rule::wxf_refuse, lap + " a8a9 d9d8 a9a8", "d8d9") == std::nullopt);
  CHECK(score_of_repeating("3k5/9/9/9/9/9/9/9/9/R3K4 w", Rule::wxf, "", "a0a1 d9d8 a1a0 d8d9 a0a1") == 0);
}

TEST_CASE("no level or budget goes on checking or chasing, even when asked for that very move") {
  // In the first the move itself is the third occurrence, and in the second the forced reply is.
  const auto [fen, moves, offence] = GENERATE(table<std::string, std::string, std::string>(
      {{"3k5/9/c8/9/9/R8/9/9/9/4K4 b", "a7b7 a4b4 b7a7 b4a4 a7b7 a4b4 b7a7", "b4a4"},
       {"3k5/R8/9/9/9/9/9/9/9/4K4 w", "a8a9 d9d8 a9a8 d8d9 a8a9 d9d8", "a9a8"}}));
  const auto only_that = [wanted = offence](const std::string& move) { return move == wanted; };
  for (int level = 1; level <= 8; ++level) {
    for (const std::uint64_t nodes : {0, 500}) {
      const bots::Budget budget{.nodes = nodes, .considers = only_that};
      CHECK(bots::choose_move({"xiangqi", "wxf", fen, split(moves)}, level, 0, budget).line.at(0) != offence);
    }
  }
  bots::Situation refusing{"xiangqi", "wxf-refuse", fen, split(moves)};
  if (!game_of(refusing)->objection(offence)) refusing.moves = split(moves + " a9a8 d8d9");
  const auto game = game_of(refusing);
  const bots::Budget refused_only{
      .nodes = 500, .considers = [&](const std::string& move) { return game->objection(move).has_value(); }};
  CHECK(refusal_of(*game, bots::choose_move(refusing, 1, 0, refused_only).line.at(0)) == "none");
}

TEST_CASE("play goes on past a draw only on request") {
  bots::Situation situation{"xiangqi", "wxf", "3k5/9/9/9/9/9/9/9/9/R3K4 w - - 100 80"};
  CHECK(analysed(situation).line.empty());
  CHECK(analysed(situation).score == 0);
  situation.play_on = true;
  CHECK(analysed(situation).score > 29'000);

  situation.start = "1nbakabn1/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 900 900";
  CHECK(analysed(situation).score < 3'000);
}

}  // namespace qiguan::xiangqi
