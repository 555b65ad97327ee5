#include "server/features/lobby/feed.hpp"

#include <catch2/catch.hpp>

namespace qiguan::lobby {

TEST_CASE("a feed is read twice a second for a club, and less often for a crowd or from a slow store") {
  CHECK(feed_pause_ms(1, 0) == 500);
  CHECK(feed_pause_ms(250, 0) == 1000);
  CHECK(feed_pause_ms(10'000, 0) == 8000);
  CHECK(feed_pause_ms(1, 200) == 2000);
  CHECK(feed_pause_ms(1, 60'000) == 8000);
}

TEST_CASE("a reading that failed is tried again soon, however many follow") {
  CHECK(feed_pause_ms(40'000, std::nullopt) == 500);
}

TEST_CASE("however many follow a feed, they get at most 2,000 frames a second") {
  const Ms followers = GENERATE(1, 1000, 16'000, 20'000, 500'000);
  CHECK(followers * kSecondMs / feed_pause_ms(static_cast<std::size_t>(followers), 0) <= 2000);
}

}  // namespace qiguan::lobby
