#include <catch2/catch.hpp>

#include "server/rooms/codec.hpp"
#include "tests/server/support/scratch_node.hpp"

namespace qiguan::cluster {
namespace {

constexpr Ms kHeartbeatMs = 500;
constexpr Ms kHurriedHeartbeatMs = 100;  // while a peer does not listen, as those of these tests don't

struct OutageLog final : Membership::Listener {
  OutageLog(std::string& shared_log, char own_letter) : log(shared_log), letter(own_letter) {}
  void on_outage(Ms) override { log += letter; }

  std::string& log;
  char letter;
};

template <class T>
std::string refusal_detail_of(testing::ScratchStores& stores, Task<T> task) {
  try {
    stores.wait(std::move(task));
    return "none";
  } catch (const Refusal& refusal) {
    return refusal.detail;
  }
}

Task<> submit_and_keep(SharedRooms& shared, std::string room_id, rooms::Command command,
                       rooms::RoomView& result) {
  result = co_await shared.submit(std::move(room_id), std::move(command));
}

}  // namespace

TEST_CASE("a node's states, and the order in which its listeners hear of them") {
  using State = Membership::State;
  testing::ScratchStores stores(testing::store_set_ups().front());
  std::string log;
  OutageLog feature(log, 'f');
  OutageLog roster(log, 'r');
  testing::ScratchNode node(stores);
  node.membership.add_listener(feature);
  node.membership.add_listener(roster, Membership::Rank::roster);
  CHECK(node.membership.state() == State::active);

  node.link.down = true;
  node.pass(kHeartbeatMs);
  CHECK(node.membership.state() == State::disconnected);
  CHECK(log == "rf");
  node.link.down = false;

  SECTION("alone, it is active again at once") {
    node.pass(kHurriedHeartbeatMs);
    CHECK(node.membership.state() == State::active);
  }
  SECTION("with a peer, it settles first") {
    node.link.shared = true;
    stores.join("peer");
    node.pass(kHurriedHeartbeatMs);
    CHECK(node.membership.state() == State::settling);
    node.pass(3 * kHeartbeatMs);
    CHECK(node.membership.state() == State::active);
  }
  stores.wait(node.membership.leave());
  node.pass(kHeartbeatMs);
  CHECK(node.membership.state() == State::left);
  CHECK(log == "rfrf");
}

TEST_CASE("what not all nodes understand is refused until they do") {
  const std::string set_up = GENERATE(from_range(testing::store_set_ups()));
  CAPTURE(set_up);
  testing::ScratchStores stores(set_up);
  testing::ScratchNode node(stores);
  node.link.shared = true;
  const Membership& membership = node.membership;
  const auto open = [&](const std::string& id, bool keep_sides, bool undo) {
    Terms terms = testing::terms_of();
    terms.keep_sides = keep_sides;
    terms.undo = undo;
    return refusal_detail_of(stores, node.rooms.open(id, terms, rooms::Join{testing::guest(id)}));
  };
  const auto close = [&](const std::string& id) {
    return refusal_detail_of(stores, node.rooms.submit(id, {"admin", rooms::Abort{true}, true}));
  };
  CHECK(membership.all_understand(kKeepSidesCapability));
  CHECK_FALSE(membership.all_understand("chess"));

  const std::string generation = stores.join("peer").generation;  // it announces nothing, like 0.1.0
  node.pass(kHeartbeatMs);
  CHECK(membership.all_understand("xiangqi"));
  CHECK(membership.all_understand("gomoku:renju"));
  CHECK(open("kept", true, true) == "upgrading");
  CHECK(open("strict", false, false) == "upgrading");
  CHECK(open("plain", false, true) == "none");
  CHECK(close("plain") == "upgrading");

  SECTION("the old node leaves") {
    stores.wait(stores.live->expel("peer", store::kLastSeq));
  }
  SECTION("a node announces more than this one has") {
    store::Heartbeat heartbeat{.node = "peer", .generation = generation, .lease_ms = kSecondMs};
    heartbeat.capabilities = encode_capabilities(built_in_capabilities()) + ",chess";
    const store::ClusterStatus status = stores.wait(stores.live->renew(heartbeat));
    const auto own = std::ranges::find(status.members, membership.node(), &store::Member::node);
    CHECK(decode_capabilities(own->capabilities) == built_in_capabilities());
  }
  node.pass(kHurriedHeartbeatMs);
  CHECK(open("kept", true, false) == "none");
  CHECK(close("plain") == "none");
  CHECK_FALSE(membership.all_understand("chess"));
  node.membership.announce("chess");
  CHECK(membership.all_understand("chess"));
}

TEST_CASE("a move that a dead owner never answered is tried again at once if the room has a new one") {
  testing::ScratchStores stores(testing::store_set_ups().front());
  testing::ScratchNode node(stores);
  node.link.shared = true;
  const rooms::Room room = testing::Table::in_battle().room;
  stores.join("owner");
  stores.write(
      {"owner", room.id, room.epoch, room.seq, store::Checkpoint{encode_checkpoint(room), {"ann", "bob"}}});
  node.pass(kHeartbeatMs);

  rooms::RoomView moved;
  spawn(stores.loop, submit_and_keep(node.rooms, room.id, {"ann", rooms::Move{0, "h2e2"}}, moved));
  node.pass(1);
  stores.wait(stores.live->expel("owner", store::kLastSeq));
  node.pass(kHurriedHeartbeatMs - 1);
  REQUIRE(node.rooms.owned().view(room.id));
  CHECK_FALSE(moved);

  node.pass(100);  // the wait for a late answer, and no more
  REQUIRE(moved);
  CHECK(moved->battle->plies.size() == 1);
}

}  // namespace qiguan::cluster
