#include <catch2/catch.hpp>

#include "tests/server/support/scratch_stores.hpp"

namespace qiguan::store {
namespace {

using Texts = std::vector<std::string>;

Checkpoint seating(Texts seated, Texts newcomers = {}) {
  return {.state = "state", .seated = std::move(seated), .newcomers = std::move(newcomers)};
}

}  // namespace

TEST_CASE("the live store") {
  const std::string set_up = GENERATE(from_range(testing::store_set_ups()));
  CAPTURE(set_up);
  testing::ScratchStores stores(set_up);
  LiveStore& live = *stores.live;
  stores.join("n1", 1'800'000'000'123);
  const auto take_over = [&](std::int64_t least_epoch) {
    stores.join("n2");
    stores.wait(live.expel("n1", kLastSeq));
    return stores.wait(live.adopt("n2", Orphans::sound, 1000, least_epoch));
  };
  REQUIRE(stores.write({"n1", "r1", 1, 8, seating({"ann"}, {"ann"})}) == WriteResult::stored);

  SECTION("gives back a checkpoint with its moves in order, each once") {
    for (const int seq : {9, 10, 10, 9, 11}) {
      CHECK(stores.write({"n1", "r1", 1, seq, LogEntry{"move " + std::to_string(seq)}}) ==
            WriteResult::stored);
    }
    CHECK(stores.write({"n1", "r1", 1, 8, seating({})}) == WriteResult::stored);  // a late repeat
    const auto rooms = take_over(5);
    REQUIRE(rooms.size() == 1);
    CHECK(rooms[0].epoch == 5);
    CHECK(rooms[0].alive_at == 1'800'000'000'123);
    CHECK(rooms[0].state == "state");
    CHECK(rooms[0].log == Texts{"move 9", "move 10", "move 11"});
  }
  SECTION("trims the log at a checkpoint") {
    stores.write({"n1", "r1", 1, 9, LogEntry{"move"}});
    stores.write({"n1", "r1", 1, 10, seating({"ann"})});
    CHECK(take_over(2).at(0).log.empty());
  }
  SECTION("takes no move that would leave a gap") {
    CHECK(stores.write({"n1", "r1", 1, 10, LogEntry{"move"}}) == WriteResult::behind);
    CHECK(stores.write({"n1", "r1", 2, 9, LogEntry{"move"}}) == WriteResult::behind);
    CHECK(stores.write({"n1", "lost", 1, 9, LogEntry{"move"}}) == WriteResult::behind);
  }
  SECTION("shuts out a room's former owner") {
    CHECK(take_over(1).at(0).epoch == 2);
    CHECK(stores.write({"n1", "r1", 1, 9, LogEntry{"move"}}) == WriteResult::fenced);
    CHECK(stores.write({"n1", "r1", 1, 9, seating({})}) == WriteResult::unknown);
    stores.join("n1");
    CHECK(stores.write({"n1", "r1", 1, 9, seating({})}) == WriteResult::fenced);
    CHECK(stores.write({"n1", "r1", 2, 9, seating({})}) == WriteResult::fenced);
    CHECK(stores.write({"n1", "r1", 1, 9, Erasure{}}) == WriteResult::fenced);
    CHECK(stores.write({"n2", "r1", 2, 9, seating({})}) == WriteResult::stored);
  }
  SECTION("takes no move from an expelled node, even before the room is adopted") {
    stores.wait(live.expel("n1", kLastSeq));
    CHECK(stores.write({"n1", "r1", 1, 9, LogEntry{"move"}}) == WriteResult::fenced);
  }
  SECTION("lets only one of two nodes bring a room back") {
    stores.join("n2");
    const Checkpoint revived{.state = "state", .exclusive = true};
    CHECK(stores.write({"n1", "lost", 7, 7, revived}) == WriteResult::stored);
    CHECK(stores.write({"n2", "lost", 8, 8, revived}) == WriteResult::fenced);
    CHECK(stores.write({"n1", "lost", 7, 7, revived}) == WriteResult::stored);
  }
  SECTION("shows rooms to any node") {
    stores.write({"n1", "r1", 1, 9, LogEntry{"move"}});
    CHECK(stores.wait(live.seqs_of({"none", "r1"})) == std::vector<std::int64_t>{-1, 9});
    const auto rooms = stores.wait(live.peek({"none", "r1"}));
    REQUIRE(rooms.size() == 1);
    CHECK(rooms[0].node == "n1");
    CHECK(rooms[0].log == Texts{"move"});
  }
  SECTION("keeps the mark of a room's last writer while adopters come and go") {
    take_over(0);
    stores.wait(live.release("n2", {"r1"}));
    CHECK(stores.join("n3").sound_orphans == 1);
    CHECK(stores.wait(live.adopt("n3", Orphans::sound, 1, 0)).size() == 1);
    stores.join("n3");
    stores.wait(live.expel("n3", kLastSeq));
    const StoredRoom room = stores.wait(live.adopt("n2", Orphans::sound, 1, 0)).at(0);
    CHECK(room.epoch == 4);
    CHECK(room.alive_at == 1'800'000'000'123);
  }
  SECTION("holds the rooms of an earlier generation to be doubtful") {
    const std::string generation = stores.join("n1").generation;
    CHECK(stores.wait(live.renew({"n1", generation, 99})).generation != generation);
    CHECK(stores.write({"n1", "r1", 1, 9, seating({})}) == WriteResult::unknown);
    CHECK(take_over(0).empty());
    CHECK(stores.join("n2").doubtful_orphans == 1);
    CHECK(stores.wait(live.adopt("n2", Orphans::doubtful, 1, 50)).at(0).doubtful);
  }
  SECTION("gives a user one seat") {
    CHECK(stores.write({"n1", "r2", 1, 1, seating({"ann"}, {"ann"})}) == WriteResult::seat_taken);
    CHECK(stores.wait(live.rooms_of("n1")) == Texts{"r1"});
    CHECK(stores.write({"n1", "r1", 1, 8, seating({"ann"}, {"ann"})}) == WriteResult::stored);
    stores.write({"n1", "r1", 1, 9, seating({})});
    CHECK_FALSE(stores.wait(live.seat_of("ann")));
    CHECK(stores.write({"n1", "r2", 1, 1, seating({"ann"}, {"ann"})}) == WriteResult::stored);
    CHECK(stores.wait(live.seat_of("ann")) == "r2");
  }
  SECTION("seats both of a pair or neither") {
    CHECK(stores.write({"n1", "r2", 1, 4, seating({"bob", "ann"}, {"bob", "ann"})}) ==
          WriteResult::seat_taken);
    CHECK_FALSE(stores.wait(live.seat_of("bob")));
  }
  SECTION("erases all of a room, but not the seat that its player has elsewhere by now") {
    Checkpoint listed = seating({"ann", "bob"});
    listed.listings = {{"other", "1.r1"}, {"tables", "1.r1"}};
    stores.write({"n1", "r1", 1, 9, listed});
    stores.write({"n1", "r2", 1, 9, seating({"ann"})});
    CHECK(stores.write({"n1", "r1", 1, kLastSeq, Erasure{}}) == WriteResult::stored);
    CHECK(stores.wait(live.rooms_of("n1")) == Texts{"r2"});
    CHECK(stores.wait(live.seat_of("ann")) == "r2");
    CHECK_FALSE(stores.wait(live.seat_of("bob")));
    CHECK(stores.wait(live.listed("tables", "", 10)).empty());
  }
  SECTION("pages through a list, in which a room stands once") {
    for (const auto& [id, entry] : {std::pair{"a", "3"}, {"b", "1"}, {"c", "2"}, {"b", "4"}}) {
      Checkpoint listed = seating({});
      listed.listings = {{"tables", entry}};
      stores.write({"n1", id, 1, 1, listed});
    }
    CHECK(stores.wait(live.listed("tables", "", 2)) == Texts{"2", "3"});
    CHECK(stores.wait(live.listed("tables", "3", 2)) == Texts{"4"});
    CHECK(stores.wait(live.listed("other", "", 2)).empty());
  }
  SECTION("keeps an ended battle after its room is gone") {
    stores.write(
        {"n1", "r1", 1, 9, Checkpoint{.state = "ended 将", .seated = {"u1"}, .ended_battle_id = "b1"}});
    CHECK(stores.wait(live.cache_find(last_battle_key("u1"))) == "b1");
    stores.write({"n1", "r1", 1, 10, Erasure{}});
    CHECK(stores.wait(live.backlog_find("b1")) == "ended 将");
    CHECK(stores.wait(live.backlog_sample(10)) == Texts{"ended 将"});
    stores.wait(live.backlog_erase({"b1", "unknown"}));
    CHECK(stores.wait(live.backlog_sample(10)).empty());
  }
  SECTION("caches") {
    stores.wait(live.cache_put("key", "a \"value\"", kHourMs));
    CHECK(stores.wait(live.cache_find("key")) == "a \"value\"");
    CHECK_FALSE(stores.wait(live.cache_find("KEY")));
    stores.wait(live.cache_erase("key"));
    CHECK_FALSE(stores.wait(live.cache_find("key")));
    CHECK(stores.wait(live.cache_add("count", 3, kHourMs)) == 3);
    CHECK(stores.wait(live.cache_add("count", -1, kHourMs)) == 2);
  }
  SECTION("keeps a journal's last lines") {
    for (const char* line : {"a", "b", "b", "c"}) stores.wait(live.journal_add("chat", line, 3, kHourMs));
    CHECK(stores.wait(live.journal("chat")) == Texts{"b", "b", "c"});
  }
  SECTION("takes a burst larger than a socket's buffer") {
    int stored = 0;
    for (int i = 0; i < 450; ++i) {
      live.write({"n1", std::to_string(i), 1, 1, Checkpoint{.state = std::string(20'000, 'x')}},
                 [&](WriteResult result) { stored += result == WriteResult::stored; });
    }
    CHECK(take_over(2).size() == 451);
    CHECK(stored == 450);
  }
}

}  // namespace qiguan::store
