#include <catch2/catch.hpp>

#include "common/gomoku/fen.hpp"
#include "common/gomoku/kind.hpp"
#include "tests/common/gomoku/support.hpp"

namespace qiguan::gomoku {

using namespace testing;

namespace {

std::unique_ptr<game::Game> game_on(const Board& board, Colour turn, std::string_view rule) {
  return game_kind().start(rule, to_fen({board, turn}));
}

// Full but for `gap`, with no more than two like stones in a row anywhere.
Board patterned_board(const std::string& gap) {
  Board board;
  for (int index = 0; index < kPointCount; ++index) {
    const Point point = nth_point(index);
    if (point_name(point) != gap) board.place(point, static_cast<Colour>((point.column / 2 + point.row) % 2));
  }
  return board;
}

}  // namespace

TEST_CASE("five in a row wins under every rule, and the line is given from end to end") {
  const std::string rule = GENERATE("freestyle", "standard", "renju");
  const auto game = game_kind().start(rule, kStandardFen);
  play_all(*game, split("k5 a1 l4 a2 n2 a3 o1 a4"));
  CHECK(outcome_of(*game) == "* none");
  CHECK(refusal_of(*game, "a4") == "occupied");
  CHECK(game->names("m3").notation == "m3");
  play_all(*game, {"m3"});
  CHECK(outcome_of(*game) == "1-0 five_in_a_row");
  CHECK(game->winning_line() == split("k5 l4 m3 n2 o1"));

  const auto restarted = game_kind().start(rule, game->fen());
  CHECK(outcome_of(*restarted) == "1-0 five_in_a_row");
  CHECK(restarted->winning_line() == game->winning_line());
}

TEST_CASE("the rules differ over six in a row") {
  const std::string stones = "c8 d8 e8 g8 h8";
  const auto after_f8 = [&stones](Colour colour, std::string_view rule) {
    const auto game = game_on(colour == kBlack ? board_with(stones) : board_with("", stones), colour, rule);
    if (game->objection("f8")) return refusal_of(*game, "f8");
    game->play("f8");
    return outcome_of(*game);
  };
  CHECK(after_f8(kBlack, "freestyle") == "1-0 five_in_a_row");
  CHECK(after_f8(kWhite, "freestyle") == "0-1 five_in_a_row");
  CHECK(after_f8(kBlack, "standard") == "* none");
  CHECK(after_f8(kWhite, "standard") == "* none");
  CHECK(after_f8(kBlack, "renju") == "overline");
  CHECK(after_f8(kWhite, "renju") == "0-1 five_in_a_row");
}

TEST_CASE("fouls bind only Black, and only in renju") {
  const Board board = board_with("f8 g8 h9 h10", "f2 g2 h3 h4");
  const auto game = game_on(board, kBlack, "renju");
  CHECK(game->forbidden() == Texts{"h8"});
  CHECK(game->legal().size() == kPointCount - 9);
  CHECK(refusal_of(*game, "h8") == "double_three");
  CHECK(game->objection("h8")->points == Texts{"h8"});
  CHECK(game_on(board, kWhite, "renju")->legal().size() == kPointCount - 8);
  CHECK(game_on(board, kWhite, "renju")->forbidden().empty());
  CHECK(game_on(board, kBlack, "standard")->forbidden().empty());
}

TEST_CASE("a start on which both sides have won is refused") {
  const std::string fen = to_fen({board_with("a1 a2 a3 a4 a5", "c1 c2 c3 c4 c5")});
  CHECK(position_refusal([](std::string_view text) { game_kind().start("freestyle", text); }, fen) ==
        "two_winners");
}

TEST_CASE("a full board is a draw") {
  const auto game = game_on(patterned_board("h8"), kBlack, "freestyle");
  CHECK(game->legal() == Texts{"h8"});
  game->play("h8");
  CHECK(outcome_of(*game) == "1/2-1/2 board_full");
}

TEST_CASE("a board with only a foul left for Black is a draw") {
  Board board = patterned_board("d1");
  for (const std::string& name : split("a1 b1 c1 e1 f1")) {
    board.remove(*parse_point(name));
    board.place(*parse_point(name), kBlack);
  }
  CHECK(outcome_of(*game_on(board, kBlack, "renju")) == "1/2-1/2 board_full");
  CHECK(game_on(board, kWhite, "renju")->legal() == Texts{"d1"});
}

TEST_CASE("the reference cases hold under every symmetry") {
  for (const auto& entry : reference_cases("gomoku/cases.jsonl")) {
    for (int symmetry = 0; symmetry < kSymmetryCount; ++symmetry) {
      INFO(entry["id"] << " under symmetry " << symmetry);
      const auto game = game_kind().start(entry.value("rule", "renju"), kStandardFen);
      Texts moves = transformed(entry["moves"], symmetry);
      if (entry.contains("forbidden")) {
        play_all(*game, moves);
        CHECK(sorted(game->forbidden()) == sorted(transformed(entry["forbidden"], symmetry)));
      } else if (std::string kind = entry["kind"]; kind.starts_with("foul-")) {
        play_all(*game, {moves.begin(), moves.end() - 1});
        std::ranges::replace(kind, '-', '_');
        CHECK("foul_" + refusal_of(*game, moves.back()) == kind);
      } else {
        play_all(*game, moves);
        CHECK(name_of(game->outcome().result) == entry["result"].get<std::string>());
      }
    }
  }
}

}  // namespace qiguan::gomoku
