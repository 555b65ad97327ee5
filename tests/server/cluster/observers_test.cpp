#include <stdexcept>

#include <catch2/catch.hpp>

#include "tests/server/support/scratch_node.hpp"

namespace qiguan::cluster {
namespace {

struct FailingObserver final : rooms::Observer {
  void on_event(const rooms::Room&, const rooms::Event&) override {
    ++events;
    throw std::logic_error("a bug");
  }

  std::int64_t events = 0;
};

}  // namespace

TEST_CASE("an observer that throws ends neither the room nor the other observers") {
  testing::ScratchStores stores(testing::store_set_ups().front());
  FailingObserver follower;
  FailingObserver observer;
  testing::ScratchNode node(stores);
  node.rooms.add_follower(follower);
  node.rooms.add_observer(observer);
  node.start_battle("r");
  const rooms::Room room = node.play("r", {"h2e2", "h7e7"});
  node.pass(kSecondMs);

  CHECK(follower.events == room.seq);
  CHECK(observer.events == room.seq);
  CHECK(std::ssize(node.published_seqs) == room.seq);
  CHECK(find_battle(*stores.opener()(), room.battle->id)->snapshots.size() == 2);
}

}  // namespace qiguan::cluster
