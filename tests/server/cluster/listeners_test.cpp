#include <stdexcept>

#include <catch2/catch.hpp>

#include "tests/server/support/scratch_node.hpp"

namespace qiguan::cluster {
namespace {

struct FailingObserver final : rooms::Listener {
  void on_event(const rooms::Room&, const rooms::Event&) override {
    ++events;
    throw std::logic_error("a bug");
  }

  std::int64_t events = 0;
};

}  // namespace

TEST_CASE("an observer that throws ends neither the room nor the other observers") {
  testing::ScratchStores stores(testing::store_set_ups().front());
  FailingObserver listener;
  FailingObserver listener;
  testing::ScratchNode node(stores);
  node.rooms.listen_on_every_node(listener);
  node.rooms.listen_on_owner(listener);
  node.start_battle("r");
  const rooms::Room room = node.play("r", {"h2e2", "h7e7"});
  node.pass(kSecondMs);

  CHECK(follower.events == room.seq);
  CHECK(listener.events == room.seq);
  CHECK(std::ssize(node.published_seqs) == room.seq);
  CHECK(find_battle(*stores.opener()(), room.battle->id)->snapshots.size() == 2);
}

}  // namespace qiguan::cluster
