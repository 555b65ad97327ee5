#include <catch2/catch.hpp>

#include "server/features/computer/grades.hpp"

namespace qiguan::computer {
namespace {

// These three are for the player who moves.
Evaluation lead(int score) {
  return {.score = score, .depth = 10};
}

Evaluation win_in(int plies) {
  return {.score = kForcedScore, .ends_in = plies, .depth = 10};
}

Evaluation loss_in(int plies) {
  return {.score = -kForcedScore, .ends_in = plies, .depth = 10};
}

// The same for either seat.
std::string grade_of(Evaluation before, Evaluation after, const std::string& played = "played") {
  before.line = {"best"};
  std::vector<Evaluation> positions{std::move(before), std::move(after)};
  const Grade grade = verdicts_on({&played, 1}, 0, positions).at(0).grade;
  for (Evaluation& position : positions) position.score = -position.score;
  CHECK(verdicts_on({&played, 1}, 1, positions).at(0).grade == grade);
  return std::string(name_of(grade));
}

}  // namespace

TEST_CASE("a move is graded by the chance that its player gave away") {
  CHECK(grade_of(lead(0), lead(-50)) == "good");
  CHECK(grade_of(lead(0), lead(-100)) == "inaccuracy");
  CHECK(grade_of(lead(0), lead(-200)) == "mistake");
  CHECK(grade_of(lead(0), lead(-300)) == "blunder");
  CHECK(grade_of(lead(0), lead(500)) == "good");
  CHECK(grade_of(win_in(21), lead(0)) == "blunder");
  CHECK(grade_of(lead(0), lead(-300), "best") == "best");
}

TEST_CASE("material that is given away counts however the game stands") {
  const int score = GENERATE(-2000, -1200, 2200);
  CHECK(grade_of(lead(score), lead(score - 1000)) == "blunder");
  CHECK(grade_of(lead(score), lead(score - 750)) == "mistake");
  CHECK(grade_of(lead(score), lead(score - 550)) == "inaccuracy");
  CHECK(grade_of(lead(score), lead(score - 350)) == "good");
}

TEST_CASE("a forced loss that appears or comes nearer is marked") {
  CHECK(grade_of(lead(-1500), loss_in(0)) == "blunder");
  CHECK(grade_of(lead(-1500), loss_in(3)) == "blunder");
  CHECK(grade_of(lead(-1500), loss_in(7)) == "mistake");
  CHECK(grade_of(lead(-1500), loss_in(15)) == "inaccuracy");
  CHECK(grade_of(loss_in(4), loss_in(1)) == "mistake");
  CHECK(grade_of(loss_in(32), loss_in(3)) == "blunder");
  CHECK(grade_of(loss_in(16), loss_in(7)) == "inaccuracy");
}

TEST_CASE("a forced win that is missed or put off is marked") {
  CHECK(grade_of(win_in(1), lead(3000)) == "blunder");
  CHECK(grade_of(win_in(7), lead(3000)) == "mistake");
  CHECK(grade_of(win_in(9), lead(3000)) == "inaccuracy");
  CHECK(grade_of(win_in(1), win_in(2)) == "mistake");
  CHECK(grade_of(win_in(3), win_in(4)) == "inaccuracy");
}

TEST_CASE("sound play in a decided position is not marked") {
  CHECK(grade_of(win_in(1), win_in(0)) == "good");
  CHECK(grade_of(win_in(5), win_in(4)) == "good");
  CHECK(grade_of(win_in(13), win_in(16)) == "good");
  CHECK(grade_of(win_in(21), lead(1500)) == "good");
  CHECK(grade_of(lead(9000), lead(5500)) == "good");
  CHECK(grade_of(lead(1500), win_in(8)) == "good");
  CHECK(grade_of(loss_in(2), loss_in(1)) == "good");
  CHECK(grade_of(loss_in(14), loss_in(11)) == "good");
  CHECK(grade_of(loss_in(14), lead(-2000)) == "good");
  CHECK(grade_of(lead(-1500), loss_in(3), "best") == "best");
}

TEST_CASE("each seat's moves are tallied as far as the review has come") {
  const std::vector<std::string> moves(5, "played");
  const std::vector<Evaluation> positions{{.score = 0}, {.score = -400}, {.score = -400}, {.score = -400}};
  const std::vector<Verdict> verdicts = verdicts_on(moves, 0, positions);
  CHECK(verdicts.size() == 3);
  CHECK(tally_of(verdicts, 0).blunders == 1);
  CHECK(tally_of(verdicts, 0).accuracy == 50);
  CHECK(tally_of(verdicts, 1).accuracy == 100);
  CHECK(!tally_of({}, 0).accuracy);
}

}  // namespace qiguan::computer
