#include <stdexcept>

#include <catch2/catch.hpp>

#include "tests/server/support/scratch_node.hpp"

namespace qiguan::cluster {
namespace {

struct FailingListener final : rooms::Listener {
  void on_event(const rooms::Room&, const rooms::Event&) override {
    ++events;
    throw std::logic_error("a bug");
  }

  std::int64_t events = 0;
};

}  // namespace

TEST_CASE("a listener that throws ends neither the room nor the other listeners") {
  testing::ScratchStores stores(testing::store_set_ups().front());
  FailingListener on_every_node;
  FailingListener on_owner;
  testing::ScratchNode node(stores);
  node.rooms.listen_on_every_node(on_every_node);
  node.rooms.listen_on_owner(on_owner);
  node.start_battle("r");
  const rooms::Room room = node.play("r", {"h2e2", "h7e7"});
  node.pass(kSecondMs);

  CHECK(on_every_node.events == room.seq);
  CHECK(on_owner.events == room.seq);
  CHECK(std::ssize(node.published_seqs) == room.seq);
  CHECK(archive::find_battle(*stores.opener()(), room.battle->id)->snapshots.size() == 2);
}

}  // namespace qiguan::cluster
