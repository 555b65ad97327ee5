#include <sstream>

#include <catch2/catch.hpp>

#include "tests/server/support/table.hpp"

namespace qiguan::rooms {

using testing::guest;
using testing::Table;

TEST_CASE("every command in every status") {
  // The status that follows, or the refusal, in: EMPTY WAIT MULTIPLE_WAIT MATCH_SUCCESS BATTLE BATTLE_OVER.
  // TIMEOUT is left in the step that enters it, so no command ever finds it.
  struct Row {
    std::string user_id;
    Action action;
    std::string outcomes;
  };
  const std::vector<Row> rows{
      {"cat", Join{guest("cat")}, "WAIT MULTIPLE_WAIT room_full room_full room_full room_full"},
      {"cat", Join{guest("cat"), 0, true},
       "wrong_state MULTIPLE_WAIT room_full room_full room_full room_full"},
      {"ann", Join{guest("ann")}, "WAIT WAIT MULTIPLE_WAIT MATCH_SUCCESS BATTLE BATTLE_OVER"},
      {"ann", Leave{}, "forbidden EMPTY WAIT WAIT WAIT WAIT"},
      {"ann", Leave{Leave::When::outside_battle}, "forbidden EMPTY WAIT WAIT wrong_state WAIT"},
      {"ann", Leave{Leave::When::lingering}, "forbidden conflict conflict conflict conflict WAIT"},
      {"ann", SetReady{true}, "forbidden WAIT MULTIPLE_WAIT MATCH_SUCCESS wrong_state MULTIPLE_WAIT"},
      {"ann", SetReady{false}, "forbidden WAIT MULTIPLE_WAIT MULTIPLE_WAIT wrong_state BATTLE_OVER"},
      {"ann", Kick{"bob"}, "not_found not_found WAIT WAIT wrong_state WAIT"},
      {"ann", Kick{"ann"}, "not_found forbidden forbidden forbidden forbidden forbidden"},
      {"bob", Kick{"ann"}, "not_found forbidden forbidden forbidden forbidden forbidden"},
      {"ann", Move{0, "h2e2"}, "forbidden wrong_state wrong_state wrong_state BATTLE wrong_state"},
      {"ann", Move{1, "h2e2"}, "forbidden wrong_state wrong_state wrong_state stale_ply wrong_state"},
      {"ann", Move{0, "a0a5"}, "forbidden wrong_state wrong_state wrong_state illegal_move wrong_state"},
      {"ann", Move{0, "h8"}, "bad_request bad_request bad_request bad_request bad_request bad_request"},
      {"bob", Move{0, "h7e7"}, "forbidden forbidden wrong_state wrong_state not_your_turn wrong_state"},
      {"ann", Resign{}, "forbidden wrong_state wrong_state wrong_state BATTLE_OVER wrong_state"},
      {"ann", MakeOffer{OfferKind::draw}, "forbidden wrong_state wrong_state wrong_state BATTLE wrong_state"},
      {"bob", MakeOffer{OfferKind::undo},
       "forbidden forbidden wrong_state wrong_state wrong_state wrong_state"},
      {"ann", Answer{"100001-3", true}, "not_found not_found not_found not_found expired expired"},
      {"ann", Answer{"other", true}, "not_found not_found not_found not_found not_found not_found"},
      {"ann", SetOnline{false}, "EMPTY WAIT MULTIPLE_WAIT MULTIPLE_WAIT BATTLE BATTLE_OVER"},
      {"", Expire{"early"}, "EMPTY WAIT MULTIPLE_WAIT MATCH_SUCCESS BATTLE BATTLE_OVER"},
      {"", EndPause{0}, "EMPTY WAIT MULTIPLE_WAIT MATCH_SUCCESS BATTLE BATTLE_OVER"},
      {"ann", CatchUp{}, "EMPTY WAIT MULTIPLE_WAIT MATCH_SUCCESS BATTLE BATTLE_OVER"},
      {"ann", UpdateUser{{"ann", "Renamed"}}, "EMPTY WAIT MULTIPLE_WAIT MATCH_SUCCESS BATTLE BATTLE_OVER"},
      {"", SeatPair{{guest("cat"), guest("dan")}},
       "MATCH_SUCCESS room_full room_full room_full room_full room_full"},
      {"ann", Mute{"cat"}, "forbidden WAIT MULTIPLE_WAIT MATCH_SUCCESS BATTLE BATTLE_OVER"},
      {"ann", Mute{"bob"}, "forbidden WAIT forbidden forbidden forbidden forbidden"},
      {"ann", KickWatcher{"cat"}, "forbidden WAIT MULTIPLE_WAIT MATCH_SUCCESS BATTLE BATTLE_OVER"},
      {"ann", SetGuestRights{{false, false}},
       "forbidden WAIT MULTIPLE_WAIT MATCH_SUCCESS BATTLE BATTLE_OVER"},
      {"ann", Abort{}, "forbidden forbidden forbidden forbidden forbidden forbidden"},
      {"cat", Mute{}, "forbidden forbidden forbidden forbidden forbidden forbidden"},
      {"cat", Leave{}, "forbidden forbidden forbidden forbidden forbidden forbidden"},
      {"cat", SetReady{true}, "forbidden forbidden forbidden forbidden forbidden forbidden"},
      {"cat", Move{0, "h2e2"}, "forbidden forbidden forbidden forbidden forbidden forbidden"},
      {"cat", Resign{}, "forbidden forbidden forbidden forbidden forbidden forbidden"},
      {"cat", MakeOffer{}, "forbidden forbidden forbidden forbidden forbidden forbidden"},
  };
  for (const Row& row : rows) {
    std::istringstream outcomes(row.outcomes);
    for (const Status status : {Status::empty, Status::wait, Status::multiple_wait, Status::match_success,
                                Status::battle, Status::battle_over}) {
      CAPTURE(row.user_id, row.action.index(), row.outcomes, name_of(status));
      Table table;
      table.reach(status);
      REQUIRE(table.room.status == status);
      const std::string reply = table.run(row.user_id, row.action);
      std::string expected;
      outcomes >> expected;
      CHECK((reply == "ok" ? std::string(name_of(table.room.status)) : reply) == expected);
    }
  }
}

TEST_CASE("a room goes through all seven statuses and closes") {
  Table table = Table::in_battle();
  table.move("h2e2");
  table.move("h7e7");
  table.pass(90'000);
  table.run("bob", Leave{});
  table.run("ann", Leave{});
  CHECK(table.statuses == std::vector{Status::wait, Status::multiple_wait, Status::match_success,
                                      Status::battle, Status::timeout, Status::battle_over, Status::wait,
                                      Status::empty});
  table.pass(table.policy.empty_ms - 1);
  CHECK_FALSE(table.closed);
  table.pass(1);
  CHECK(table.closed);
}

TEST_CASE("a table where nothing happens closes, but a slow battle does not") {
  Table waiting;
  waiting.reach(Status::multiple_wait);
  waiting.pass(waiting.policy.idle_ms);
  CHECK(waiting.closed);

  Table slow = Table::in_battle(testing::terms_of("xiangqi", {.total_ms = kDayMs}));
  slow.pass(2 * slow.policy.idle_ms);
  CHECK(slow.room.status == Status::battle);
}

TEST_CASE("a rematch swaps sides once, however often players change their minds") {
  Table table;
  table.reach(Status::battle_over);
  const std::string first_battle = table.room.battle->id;
  table.run("ann", SetReady{true});
  table.run("ann", SetReady{false});
  table.ready_both();
  table.pass(table.policy.countdown_ms);
  CHECK(table.mover() == "bob");
  CHECK(table.room.host_id == "ann");
  CHECK(table.room.battle->id != first_battle);
}

TEST_CASE("the countdown of a table that broke up never starts a battle") {
  Table table;
  table.reach(Status::match_success);
  table.pass(table.policy.countdown_ms - 1);
  table.run("bob", SetReady{false});
  table.run("bob", SetReady{true});
  table.pass(table.policy.countdown_ms - 1);
  CHECK(table.room.status == Status::match_success);
}

TEST_CASE("muting does not put off the countdown") {
  Table table;
  table.reach(Status::match_success);
  table.pass(table.policy.countdown_ms - 1);
  table.run("ann", Mute{});
  table.pass(1);
  CHECK(table.room.status == Status::battle);
}

TEST_CASE("whoever stays becomes the host, and a kick holds for a while") {
  Table table;
  table.reach(Status::multiple_wait);
  table.run("ann", Leave{});
  table.run("ann", Join{guest("ann")});
  REQUIRE(table.run("bob", Kick{"ann"}) == "ok");
  table.pass(table.policy.kick_ms - 1);
  CHECK(table.run("ann", Join{guest("ann")}) == "forbidden");
  table.pass(1);
  CHECK(table.run("ann", Join{guest("ann")}) == "ok");
}

TEST_CASE("after a battle both may go elsewhere, whoever goes first") {
  Table table;
  table.reach(Status::battle_over);
  CHECK(table.run("ann", Leave{Leave::When::lingering}) == "ok");
  CHECK(table.run("bob", Leave{Leave::When::lingering}) == "ok");
}

TEST_CASE("outside a battle an absent player is unready at once and unseated after the grace") {
  const bool is_private = GENERATE(false, true);
  Table table;
  table.room.terms.is_private = is_private;
  table.reach(Status::match_success);
  table.run("ann", SetOnline{false});
  table.run("bob", SetOnline{false});
  CHECK_FALSE(table.room.seats[0]->ready);
  table.pass(table.policy.grace_ms);
  CHECK(table.room.status == (is_private ? Status::wait : Status::empty));
  table.pass(30 * kMinuteMs - table.policy.grace_ms);
  CHECK(table.room.status == Status::empty);
}

}  // namespace qiguan::rooms
