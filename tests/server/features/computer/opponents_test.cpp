#include <catch2/catch.hpp>

#include "server/features/computer/opponents.hpp"
#include "tests/server/support/scratch_node.hpp"

namespace qiguan::computer {

TEST_CASE("a bot's move outlasts a failure of the live store") {
  const std::string set_up = GENERATE(from_range(testing::store_set_ups()));
  const bool is_stored = GENERATE(false, true);
  CAPTURE(set_up, is_stored);
  testing::ScratchStores stores(set_up);
  testing::ScratchNode node(stores);
  // So slow that the rooms know of a cut link, and refuse the move, before the bot sends it.
  const Options options{.threads = 1, .pace_ms = 9 * kSecondMs};
  SearchPool pool(stores.loop, stores.clock, options);
  Opponents opponents(stores.loop, stores.clock, node.rooms, pool, options);
  node.rooms.listen_on_owner(opponents);
  const auto pass_until = [&](const std::function<bool()>& done) {
    for (int step = 0; step < 10'000 && !done(); ++step) node.pass(Opponents::kRetryMs / 25);
    return done();
  };

  stores.wait(
      node.rooms.open("r", testing::terms_of(), rooms::SeatPair{{testing::guest("ann"), make_bot(2, "x")}}));
  node.run("r", "", rooms::CatchUp{});
  node.play("r", {"h2e2"});
  (is_stored ? node.link.loses_replies : node.link.down) = true;
  REQUIRE(pass_until([&] { return node.rooms.is_paused(); }));
  node.pass(4 * kSecondMs);
  CHECK(node.look("r").battle->plies.size() == 1);

  node.link.loses_replies = node.link.down = false;
  CHECK(pass_until([&] { return node.look("r").battle->plies.size() == 2; }));
  node.pass(kSecondMs);
  CHECK(node.look("r").battle->turn() == 0);
}

}  // namespace qiguan::computer
