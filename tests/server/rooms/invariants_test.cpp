#include <functional>
#include <random>
#include <set>
#include <sstream>

#include <spdlog/sinks/ostream_sink.h>
#include <spdlog/spdlog.h>
#include <catch2/catch.hpp>

#include "server/rooms/codec.hpp"
#include "tests/server/support/table.hpp"

namespace qiguan::rooms {

using testing::Table;

TEST_CASE("a stored room that breaks an invariant can't be read") {
  const auto refusal_of = [](const std::function<void(Room&)>& damage) -> std::string {
    Table table = Table::in_battle();
    table.offer("ann", OfferKind::draw);
    damage(table.room);
    try {
      decode_room(encode_checkpoint(table.room), {"h2e2 1000 0 0 5"});
      return "none";
    } catch (const std::runtime_error& error) {
      return error.what();
    }
  };
  using Catch::Contains;
  CHECK(refusal_of([](Room&) {}) == "none");
  CHECK_THAT(refusal_of([](Room& room) { room.battle.reset(); }), Contains("needs a battle"));
  CHECK_THAT(refusal_of([](Room& room) { room.seats[1].reset(); }), Contains("not in their seat"));
  CHECK_THAT(refusal_of([](Room& room) { room.seats[1] = room.seats[0]; }), Contains("both seats"));
  CHECK_THAT(refusal_of([](Room& room) { room.host_id = "cat"; }), Contains("host"));
  CHECK_THAT(refusal_of([](Room& room) { room.status = Status::wait; }), Contains("fit its seats"));
  CHECK_THAT(refusal_of([](Room& room) { room.status = Status::battle_over; }), Contains("no outcome"));
  CHECK_THAT(refusal_of([](Room& room) { room.battle->clocks_ms[1] = -1; }), Contains("below zero"));
  CHECK_THAT(refusal_of([](Room& room) { room.battle->offer->seat = 2; }), Contains("no seat"));
  CHECK_THAT(refusal_of([](Room& room) { room.battle->outcome.reason = game::Reason::aborted; }),
             Contains("offer is open"));
}

TEST_CASE("an event that breaks an invariant is logged, without the room's whole id") {
  std::ostringstream log;
  Table table = Table::in_battle();
  table.room.id = "secret-of-a-private-room";
  const auto usual = spdlog::default_logger();
  spdlog::set_default_logger(
      std::make_shared<spdlog::logger>("test", std::make_shared<spdlog::sinks::ostream_sink_st>(log)));
  apply(table.room, Unseated{1, "bob"}, table.now);
  spdlog::set_default_logger(usual);
  CHECK_THAT(log.str(), Catch::Contains("Room secret… breaks an invariant"));
}

// Table checks them after each event.
TEST_CASE("the invariants hold with bots, arranged tables, kept sides and admins") {
  std::set<Status> reached;
  for (unsigned seed = 1; seed <= 40; ++seed) {
    std::mt19937 random(seed);
    Terms terms = testing::terms_of("gomoku", {.total_ms = 20'000});
    terms.keep_sides = seed % 2 == 0;
    Table table(terms);
    table.policy.grace_ms = table.policy.kick_ms = 5'000;
    const std::array users{testing::guest("ann"), testing::guest("bob"), make_bot(1, "x"), make_bot(2, "y")};
    for (int step = 0; step < 300 && !table.closed; ++step) {
      const User& person = users[random() % 2];
      const bool coin = random() % 2 == 0;
      const std::size_t first = random() % 3;
      const std::array<Action, 12> actions{Join{person, coin ? 0 : 1},
                                           Join{.user = person, .via = Join::Via::queue},
                                           SeatPair{{users[first], users[first + 1]}, first == 0 && coin},
                                           AddBot{make_bot(3, std::to_string(step))},
                                           SetReady{},
                                           SetReady{},
                                           SetOnline{true},
                                           SetOnline{coin},
                                           Leave{},
                                           Kick{users[random() % 4].id},
                                           MakeOffer{coin ? OfferKind::undo : OfferKind::draw},
                                           Abort{}};
      const Action& action = actions[random() % actions.size()];
      CAPTURE(seed, step);
      table.run(person.id, action, std::holds_alternative<Abort>(action));
      if (table.room.status == Status::battle && coin) table.move(table.room.battle->game->legal().at(0));
      table.pass(static_cast<Ms>(random() % 4'000));
    }
    CHECK_NOTHROW(decode_room(encode_checkpoint(table.room)));
    reached.insert(table.statuses.begin(), table.statuses.end());
  }
  CHECK(reached.size() == 7);
}

}  // namespace qiguan::rooms
