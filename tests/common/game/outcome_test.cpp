#include "common/game/outcome.hpp"

#include <catch2/catch.hpp>

namespace qiguan::game {

TEST_CASE("results and reasons are found by their names") {
  CHECK(name_of(loss_for(1, Reason::checkmate).result) == "1-0");
  CHECK(name_of(loss_for(0, Reason::checkmate).result) == "0-1");
  CHECK(result_named("1/2-1/2") == Result::draw);
  CHECK(result_named("*") == Result::ongoing);
  CHECK(reason_named("resignation") == Reason::resignation);
  CHECK(reason_named("agreement") == Reason::agreement);
  CHECK(reason_named("timeout") == Reason::timeout);
  CHECK(reason_named("abandoned") == Reason::abandoned);
  for (int value = 0; value <= static_cast<int>(Reason::both_passed); ++value) {
    CHECK(reason_named(name_of(static_cast<Reason>(value))) == static_cast<Reason>(value));
  }
  CHECK_FALSE(result_named(""));
  CHECK_FALSE(reason_named("Checkmate"));
}

}  // namespace qiguan::game
