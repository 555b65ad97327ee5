#include <catch2/catch.hpp>

#include "server/rooms/clocks.hpp"
#include "tests/server/support/scratch_node.hpp"

namespace qiguan::rooms {
namespace {

Task<> ignore_room(Task<RoomView> task) {
  co_await std::move(task);
}

}  // namespace

TEST_CASE("rooms on a live store") {
  const std::string set_up = GENERATE(from_range(testing::store_set_ups()));
  CAPTURE(set_up);
  testing::ScratchStores stores(set_up);
  testing::ScratchNode node(stores);
  node.start_battle("r", testing::terms_of("xiangqi", {.total_ms = 3'000}));
  const std::int64_t seq = node.play("r", {"h2e2", "h7e7"}).seq;
  const auto send = [&](const std::string& user_id, Action action) {
    spawn(stores.loop, ignore_room(node.rooms.owned().submit("r", {user_id, std::move(action)})));
    stores.loop.restart();
    stores.loop.poll();
  };

  SECTION("show nothing before the store has answered") {
    node.link.holds_replies = true;
    send("ann", Move{2, "h0g2"});
    stores.run_until([&] { return !node.link.held.empty(); });
    CHECK(node.published_seqs.back() == seq);
    CHECK(node.look("r").battle->plies.size() == 2);
    node.link.release_replies();
    CHECK(node.published_seqs.back() == seq + 1);
  }
  SECTION("let a timely move that waited for the store beat the flag") {
    node.link.holds_replies = true;
    send("bob", MakeOffer{});
    node.pass(2'999);
    send("ann", Move{2, "h0g2"});
    node.pass(1'000);
    node.link.release_replies();
    const Room room = node.run("r", "", CatchUp{});
    CHECK(room.battle->plies.size() == 3);
    CHECK(room.battle->clocks_ms[0] == 1);
  }
  SECTION("do not charge a player for the time that the opponent's move took to store") {
    node.link.holds_replies = true;
    send("ann", Move{2, "h0g2"});
    node.pass(5'000);
    node.link.release_replies();
    const Room room = node.run("r", "", CatchUp{});
    CHECK(move_left_ms(*room.battle, room.terms.clock, stores.clock.now_ms()) == 3'000);
  }
  SECTION("do not charge a player for a stall of the server") {
    stores.clock.jump(kMinuteMs);
    CHECK(node.play("r", {"h0g2"}).battle->clocks_ms[0] == 3'000);
  }
  SECTION("make no further write for a stall that a move follows") {
    node.pass(1'000);
    stores.clock.jump(1'500);
    send("ann", Move{2, "h0g2"});
    const Room room = node.run("r", "", CatchUp{});
    CHECK(room.battle->clocks_ms[0] == 2'000);
    CHECK(room.seq == seq + 1);
  }
  SECTION("show no stall on the clock before its refund is stored") {
    const Ms before = stores.clock.now_ms();
    stores.clock.jump(kMinuteMs);
    CHECK(node.rooms.time_in(*node.rooms.held("r")) == before);
  }
  SECTION("let no flag fall for a stall during the refund of another") {
    node.link.holds_replies = true;
    stores.clock.jump(kMinuteMs);
    node.pass(500);
    stores.clock.jump(kMinuteMs);
    send("ann", Move{2, "h0g2"});
    node.link.release_replies();
    CHECK(node.run("r", "", CatchUp{}).battle->plies.size() == 3);
  }
  SECTION("do not charge a stall whose refund a crash cut short") {
    node.link.holds_replies = true;
    send("bob", MakeOffer{});
    stores.run_until([&] { return !node.link.held.empty(); });
    stores.clock.jump(kMinuteMs);
    node.pass(2'000);
    node.link.down = true;
    testing::ScratchNode successor(stores);
    CHECK(successor.run("r", "", CatchUp{}).status == Status::battle);
    node.link.release_replies();
  }
  SECTION("play a waiting move as soon as its room goes on, however many wait") {
    node.link.down = true;
    node.pass(1'000);
    for (int waiting = 0; waiting < 600; ++waiting)
      spawn(stores.loop, ignore_room(node.rooms.submit("r", {"", CatchUp{}})));
    spawn(stores.loop, ignore_room(node.rooms.submit("r", {"ann", Move{2, "h0g2"}})));
    node.pass(1);
    node.link.down = false;
    node.pass(100);
    node.pass(1);
    CHECK(node.look("r").battle->plies.size() == 3);
    node.pass(1'000);
  }
  SECTION("end a battle by the clock without being asked") {
    node.pass(3'000);
    CHECK(node.look("r").battle->outcome == game::loss_for(0, game::Reason::timeout));
  }
  SECTION("play a move once whose write failed after it was stored") {
    node.link.loses_replies = true;
    CHECK_THROWS_AS(node.play("r", {"h0g2"}), Unavailable);
    CHECK(node.published_seqs.back() == seq);
    node.link.loses_replies = false;
    node.pass(500);
    CHECK(node.run("r", "ann", Move{2, "h0g2"}).battle->plies.size() == 3);
    CHECK(node.published_seqs.back() == static_cast<std::int64_t>(node.published_seqs.size()));
  }
  SECTION("stop the clocks while the store is down") {
    node.pass(1'000);
    node.link.down = true;
    node.pass(5'000);
    CHECK(node.rooms.is_paused());
    CHECK(node.rooms.time_in(node.look("r")) == stores.clock.now_ms() - 5'000);
    CHECK_THROWS_AS(node.run("r", "ann", Resign{}), Unavailable);
    node.link.down = false;
    node.pass(500);
    const Room room = node.run("r", "", CatchUp{});
    CHECK(clocks_at(*room.battle, stores.clock.now_ms()) == std::array<Ms, 2>{2'000, 3'000});
  }
  SECTION("write a room back that the store lost") {
    stores.write({node.bus.node(), "r", 1, store::kLastSeq, store::Erasure{}});
    node.play("r", {"h0g2"});
    CHECK(stores.wait(stores.live->seat_of("bob")) == "r");
  }
  SECTION("refuse a second seat and leave no room behind") {
    CHECK_THROWS_WITH(stores.wait(node.rooms.open("other", testing::terms_of(), Join{testing::guest("ann")})),
                      already_seated().message);
    CHECK_FALSE(stores.wait(node.rooms.find("other")));
    CHECK_NOTHROW(stores.wait(node.rooms.open("other", testing::terms_of(), Join{testing::guest("cat")})));
  }
  SECTION("acknowledge nothing once another node has taken over") {
    testing::ScratchNode successor(stores);
    CHECK_THROWS_AS(node.play("r", {"h0g2"}), Unavailable);
    CHECK_FALSE(node.rooms.owned().contains("r"));
    CHECK(successor.play("r", {"b0c2"}).battle->plies.back().move == "b0c2");
  }
}

}  // namespace qiguan::rooms
