#include "common/puzzles/judge.hpp"

#include <catch2/catch.hpp>

#include "common/puzzles/compose.hpp"
#include "tests/common/puzzles/support.hpp"

namespace qiguan::puzzles {
namespace {

// Either chariot may take the second rank, without a check, and the other then mates.
const Puzzle kLadder{"xiangqi", "wxf-refuse", "4k4/9/9/8p/9/9/9/R8/1R7/3K5 w - - 0 1", Goal::mate,
                     moves_in("a2a8 i6i5 b1b9")};

std::string refusal_of(const Puzzle& puzzle, const std::string& moves) {
  try {
    judge(puzzle, moves_in(moves));
  } catch (const BadAttempt& bad) {
    return bad.objection.detail;
  }
  return "none";
}

TEST_CASE("exactly the moves that still win in time are right") {
  int alternatives = 0;
  for (const char* name : {"xiangqi", "gomoku"}) {
    std::vector<Puzzle> stock = stock_of(name);
    std::erase_if(stock,
                  [](const Puzzle& puzzle) { return puzzle.goal != Goal::mate || puzzle.length() != 2; });
    for (const Puzzle& puzzle : std::span(stock).first(4)) {
      const std::unique_ptr<game::Game> game = start_of(puzzle);
      int wrong_ones_left = 2;
      for (const std::string& move : game->legal()) {
        const bool wins = plainly_wins_by(*game, move, 2);
        if (!wins && wrong_ones_left-- <= 0) continue;
        CAPTURE(puzzle.fen, move);
        CHECK(judge(puzzle, {&move, 1}).verdict == (wins ? Verdict::continues : Verdict::wrong));
        alternatives += wins && move != puzzle.line.front();
      }
    }
  }
  CHECK(alternatives > 0);
}

TEST_CASE("another quiet way is followed to its end, with hints") {
  const Judgement first = judge(kLadder, moves_in("b1b8"));
  REQUIRE(first.verdict == Verdict::continues);
  const NextMove next = next_move(kLadder, moves_in("b1b8 " + first.reply));
  CHECK(next.points == std::vector{next.move.substr(0, 2)});
  CHECK(judge(kLadder, moves_in("b1b8 " + first.reply + ' ' + next.move)).verdict == Verdict::solved);
}

TEST_CASE("a wrong move is shown its flaw, and hides no later one") {
  const Judgement slow = judge(kLadder, moves_in("a2a3"));
  CHECK(slow.verdict == Verdict::wrong);
  CHECK(slow.flaw == Flaw::too_slow);
  CHECK(slow.refutation.size() == 1);

  const Judgement helped = judge(kLadder, moves_in("a2a3 i6i5 b1b8"));
  CHECK(helped.verdict == Verdict::wrong);
  CHECK(helped.ply == 0);

  const Puzzle race =
      compose({"gomoku", "freestyle", "15/15/15/15/15/15/15/5xxxx6/15/15/15/15/15/15/oooo11 x"});
  const Judgement lost = judge(race, moves_in("o15"));
  CHECK(lost.flaw == Flaw::loses);
  CHECK(lost.refutation == moves_in("e1"));
}

TEST_CASE("moves that are no attempt are refused") {
  CHECK(refusal_of(kLadder, "a2b3") == "wrong_shape");
  CHECK(refusal_of(kLadder, "a2a8 i6i5") == "malformed");
  CHECK(refusal_of(kLadder, "a2a8 i6i5 a8a7 i5i4 b1b9") == "too_long");

  // A four-three in three moves, but for a defender who does not block.
  const Puzzle four_three =
      compose({"gomoku", "freestyle", "15/15/15/15/15/7x7/7x7/3oxxx8/15/15/15/15/15/15/o1o1o10 x"});
  REQUIRE(four_three.length() == 3);
  CHECK(refusal_of(four_three, "h8 o15 i8") == "weak_defence");
}

TEST_CASE("a position gets the firmest goal that it has") {
  const std::string start = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";
  CHECK(compose({"xiangqi", "wxf", kLadder.fen}).length() == 2);
  CHECK(compose({"xiangqi", "wxf", "3aka3/9/9/n8/9/9/9/9/4A4/R2K5 w - - 0 1"}).goal == Goal::material);

  const Puzzle line = compose({"xiangqi", "wxf", start, Goal::mate, moves_in("h2e2 h9g7 h0g2 i9h9")});
  CHECK(line.goal == Goal::line);
  CHECK(judge(line, moves_in("h2e2")).reply == "h9g7");
  CHECK(judge(line, moves_in("h2e2 h9g7 b0c2")).verdict == Verdict::wrong);
  CHECK(judge(line, moves_in("h2e2 h9g7 h0g2")).verdict == Verdict::solved);

  const Puzzle best{"xiangqi", "wxf", start, Goal::best, moves_in("h2e2")};
  CHECK(judge(best, moves_in("b2e2")).verdict == Verdict::solved);
  CHECK(judge(best, moves_in("e0e1")).verdict == Verdict::wrong);
}

}  // namespace
}  // namespace qiguan::puzzles
