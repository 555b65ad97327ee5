#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "server/rooms/codec.hpp"
#include "server/rooms/listing.hpp"
#include "tests/server/support/table.hpp"

namespace qiguan::rooms {

using testing::Table;

TEST_CASE("a checkpoint keeps the sides, undo, origin and quick join") {
  Terms terms = testing::terms_of();
  terms.keep_sides = true;
  terms.undo = false;
  Table table(terms);
  table.run("ann", Join{.user = testing::guest("ann"), .via = Join::Via::quick_join});
  table.run("bob", Join{.user = testing::guest("bob"), .via = Join::Via::queue});
  const Room read = decode_room(encode_checkpoint(table.room));
  CHECK(read.terms == terms);
  CHECK(read.origin == Origin::match);
  CHECK(read.seats[0]->quick);
}

TEST_CASE("a checkpoint of 0.1.0 gets the defaults, and its handicap is not rated") {
  Table table;
  table.run("", SeatPair{{testing::guest("ann"), testing::guest("bob")}, true});
  auto stored = nlohmann::json::parse(encode_checkpoint(table.room));
  stored.erase("origin");
  for (const char* field : {"keep_sides", "undo"}) stored["terms"].erase(field);
  for (auto& seat : stored["seats"]) seat.erase("quick");
  stored["terms"]["rated"] = true;
  CHECK(decode_room(stored.dump()).terms.rated);

  stored["terms"]["start_fen"] = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/R1BAKABNR w - - 0 1";
  const Room read = decode_room(stored.dump());
  CHECK(!read.terms.rated);
  CHECK(read.terms.undo);
  CHECK(!read.terms.keep_sides);
  CHECK(read.origin == Origin::arranged);
}

TEST_CASE("the queue fills a table only for one who came by quick join and has not played there") {
  Table opened;
  opened.reach(Status::wait);
  CHECK(!awaits_any_opponent(opened.room));

  Table table;
  table.run("ann", Join{.user = testing::guest("ann"), .via = Join::Via::quick_join});
  CHECK(awaits_any_opponent(table.room));
  table.reach(Status::battle_over);
  table.run("bob", Leave{});
  REQUIRE(table.room.status == Status::wait);
  CHECK(!awaits_any_opponent(table.room));
}

TEST_CASE("against a bot an absent player has all their clock, and then the room closes") {
  Table table(testing::terms_of("xiangqi", {.total_ms = kHourMs}));
  table.run("", SeatPair{{testing::guest("ann"), make_bot(1, "x")}});
  table.pass(table.policy.countdown_ms);
  table.move("h2e2");
  table.move("h7e7");
  table.run("ann", SetOnline{false});
  table.pass(kHourMs - 1);
  CHECK(table.room.status == Status::battle);
  CHECK(!grace_left_ms(table.room, 0, table.policy, table.now));
  table.pass(1);
  CHECK(table.verdict() == "0-1 timeout");
  table.pass(table.policy.grace_ms + table.policy.empty_ms);
  CHECK(table.closed);
}

}  // namespace qiguan::rooms
