#include <random>
#include <set>

#include <catch2/catch.hpp>

#include "server/rooms/codec.hpp"
#include "tests/server/support/table.hpp"

namespace qiguan::rooms {
namespace {

using testing::Table;

void take_random_step(Table& table, std::mt19937& random) {
  const auto pick = [&](std::size_t count) { return random() % count; };
  const std::array<std::string, 3> users{"ann", "bob", "cat"};
  const std::string& user = users[pick(3)];
  const auto& battle = table.room.battle;
  const std::size_t choice = pick(100);
  if (choice < 50 && table.room.status == Status::battle) {
    const auto legal = battle->game->legal();
    table.move(legal[pick(legal.size())], static_cast<Ms>(pick(3'000)), static_cast<Ms>(pick(500)));
  } else if (choice < 55) {
    table.run(user, SetReady{pick(5) > 0});
  } else if (choice < 65) {
    table.run(user, Join{testing::guest(user), static_cast<int>(pick(2))});
  } else if (choice < 72) {
    table.run(user, SetOnline{pick(4) > 0});
  } else if (choice < 80) {
    table.offer(user, pick(4) > 0 ? OfferKind::undo : OfferKind::draw);
  } else if (choice < 90 && battle && battle->offer) {
    table.answer(user, pick(2) > 0);
  } else if (choice < 97) {
    table.pass(static_cast<Ms>(pick(8'000)));
  } else {
    const std::array<Action, 4> rare{Leave{}, Resign{}, Kick{users[pick(3)]}, EndPause{table.now - 500}};
    table.run(user, rare[pick(4)]);
  }
}

bool is_sound(const Table& table) {
  const Room& room = table.room;
  const auto& [first, second] = room.seats;
  const int seated = int{first.has_value()} + int{second.has_value()};
  if (seated != std::min(static_cast<int>(room.status), 2) || room.status == Status::timeout) return false;
  if (room.seat_of(room.host_id).has_value() != (seated > 0)) return false;
  if (seated == 2 && first->user.id == second->user.id) return false;
  if (room.status == Status::match_success &&
      !(first->ready && first->online && second->ready && second->online)) {
    return false;
  }
  if (!room.battle) return !room.shows_battle();
  const Battle& battle = *room.battle;
  if (room.status != Status::battle) return battle.outcome.over() && !battle.offer;
  return !battle.outcome.over() && !battle.game->legal().empty() && battle.players[0] == first->user &&
         battle.clocks_ms[0] >= 0 && battle.clocks_ms[1] >= 0;
}

}  // namespace

TEST_CASE("whatever comes, a room stays sound and its checkpoint reads back the same") {
  std::set<game::Reason> endings;
  for (unsigned seed = 1; seed <= 12; ++seed) {
    std::mt19937 random(seed);
    Table table(
        testing::terms_of(seed % 2 ? "xiangqi" : "gomoku", {20'000, 1'000, 12'000, seed % 3 * 2'000}));
    table.policy.grace_ms = table.policy.kick_ms = 5'000;
    for (int step = 0; step < 1000 && !table.closed; ++step) {
      take_random_step(table, random);
      CAPTURE(seed, step);
      if (!is_sound(table)) FAIL(encode_checkpoint(table.room));
      if (table.room.battle) endings.insert(table.room.battle->outcome.reason);
      if (step % 10 != 0) continue;
      const std::string checkpoint = encode_checkpoint(table.room);
      const Room restored = decode_room(checkpoint);
      REQUIRE(encode_checkpoint(restored) == checkpoint);
      REQUIRE(next_deadline(restored, table.policy) == next_deadline(table.room, table.policy));
    }
  }
  using game::Reason;
  for (const Reason reason :
       {Reason::resignation, Reason::agreement, Reason::timeout, Reason::abandoned, Reason::aborted}) {
    CHECK(endings.contains(reason));
  }
}

TEST_CASE("a checkpoint and the moves logged since give the room") {
  Table table = Table::in_battle();
  const std::string checkpoint = encode_checkpoint(table.room);
  std::vector<std::string> log;
  for (const char* move : {"h2e2", "h7e7", "e2e6"}) {
    table.pass(1'234);
    const Command command{table.mover(), Move{log.size(), move, std::nullopt, 250}};
    const Event event = std::get<Events>(decide(table.room, command, table.policy, table.now)).at(0);
    log.push_back(encode_move(std::get<Moved>(event), table.now));
    apply(table.room, event, table.now);
  }
  CHECK(encode_checkpoint(decode_room(checkpoint, log)) == encode_checkpoint(table.room));

  log.erase(log.begin());
  CHECK_THROWS_WITH(decode_room(checkpoint, log), Catch::Contains("h7e7"));
  CHECK_THROWS_WITH(decode_room(R"({"format":2})"), Catch::Contains("newer version"));
}

}  // namespace qiguan::rooms
