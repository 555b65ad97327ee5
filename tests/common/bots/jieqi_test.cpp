#include <catch2/catch.hpp>
#include <string>

#include "common/bots/bots.hpp"

namespace qiguan::bots {
namespace {

Analysis analyse_jieqi(const std::string& start, const std::vector<std::string>& moves = {}) {
  return Analyst(1 << 16).analyse({"jieqi", "", start, moves}, {.nodes = 20'000});
}

}  // namespace

TEST_CASE("in jieqi the computer knows its own captures, and not its opponent's") {
  const auto after = [](const char* by_red, const char* by_black) {
    return analyse_jieqi("", {by_red, by_black});
  };
  const Analysis known = after("h2h9Pr", "b7b0pR");
  const Analysis other_secret = after("h2h9Pr", "b7b0pP");
  CHECK(other_secret.score == known.score);
  CHECK(other_secret.line == known.line);
  CHECK(after("h2h9Pp", "b7b0pR").score < known.score);
}

TEST_CASE("in jieqi a mate is forced only if it needs no luck") {
  const Analysis certain = analyse_jieqi("3k5/8R/9/9/9/9/9/9/R8/4K4 w");
  CHECK(certain.plies_to_end == 1);
  // The covered piece mates on the back rank only if it is the chariot.
  const Budget one_move{.nodes = 20'000, .considers = [](const std::string& move) { return move == "a0a9"; }};
  const Analysis lucky =
      Analyst(1 << 16).analyse({"jieqi", "", "3k5/1R7/9/8r/9/9/9/9/9/X3K4 w R1P1"}, one_move);
  CHECK(lucky.score > 500);
  CHECK_FALSE(lucky.plies_to_end);
}

TEST_CASE("a line of jieqi ends with the first covered piece that moves") {
  CHECK(analyse_jieqi("").line.size() == 1);
  CHECK_THROWS_WITH(validate({"jieqi", "", "", {"a3a4"}}), Catch::Contains("fifth letter"));
}

}  // namespace qiguan::bots
