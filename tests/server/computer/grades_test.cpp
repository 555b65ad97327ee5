#include <catch2/catch.hpp>

#include "server/computer/grades.hpp"

namespace qiguan::computer {
namespace {

std::string grade_of(int seat, int before, int after, const std::string& played = "played") {
  const std::vector<Evaluation> positions{{.score = before, .line = {"best"}}, {.score = after}};
  return std::string(name_of(verdicts_on({&played, 1}, seat, positions).at(0).grade));
}

}  // namespace

TEST_CASE("a move is graded by the chance that its player gave away") {
  const int seat = GENERATE(0, 1);
  const int sign = seat == 0 ? 1 : -1;
  CHECK(grade_of(seat, 0, sign * -50) == "good");
  CHECK(grade_of(seat, 0, sign * -100) == "inaccuracy");
  CHECK(grade_of(seat, 0, sign * -200) == "mistake");
  CHECK(grade_of(seat, 0, sign * -300) == "blunder");
  CHECK(grade_of(seat, 0, sign * 500) == "good");
  CHECK(grade_of(seat, sign * kForcedScore, sign * 1500) == "good");
  CHECK(grade_of(seat, sign * kForcedScore, 0) == "blunder");
  CHECK(grade_of(seat, 0, sign * -300, "best") == "best");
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
