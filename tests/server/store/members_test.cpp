#include <catch2/catch.hpp>

#include "tests/server/support/scratch_stores.hpp"

namespace qiguan::store {

TEST_CASE("the live store's members and rosters") {
  using Keys = std::vector<std::string>;
  using Entries = std::vector<RosterEntry>;
  const std::string set_up = GENERATE(from_range(testing::store_set_ups()));
  CAPTURE(set_up);
  testing::ScratchStores stores(set_up);
  LiveStore& live = *stores.live;
  const std::string generation = stores.join("a").generation;
  stores.join("b");
  const auto renews = [&](const std::string& node) {
    return stores.wait(live.renew({node, generation})).renewed;
  };
  const auto put = [&](const std::string& key, const std::string& node) {
    stores.wait(live.roster_put("online", {key, node, "将 \"" + node}));
  };

  SECTION("a lease is renewed only for a member that knows the generation") {
    CHECK(renews("a"));
    CHECK_FALSE(renews("stranger"));
    CHECK_FALSE(stores.wait(live.renew({"a", "another", 0, true})).renewed);
    CHECK(stores.wait(live.renew({"a", generation})).members.size() == 2);
  }
  SECTION("a node is not expelled if it has renewed since it was seen") {
    REQUIRE(renews("b"));
    stores.wait(live.expel("b", 1));
    CHECK(renews("b"));
    stores.wait(live.expel("b", 3));
    CHECK_FALSE(renews("b"));
    CHECK_THROWS_AS(put("ann", "b"), Unavailable);
  }
  SECTION("a key counts once, and stays while any node has it") {
    for (const char* node : {"a", "b"}) put("ann", node);
    for (const char* key : {"bob", "cat"}) put(key, "b");
    CHECK(stores.wait(live.roster_sizes({"online", "other"})) == std::vector<std::int64_t>{3, 0});
    CHECK(stores.wait(live.roster_keys("online", "ann", 1)) == Keys{"bob"});
    stores.wait(live.expel("b", kLastSeq));
    CHECK(stores.wait(live.roster_keys("online", "", 9)) == Keys{"ann"});
    CHECK(stores.wait(live.roster_find("online", {"bob", "ann"})) == Entries{{"ann", "a", "将 \"a"}});
  }
  SECTION("many entries of a node are gone after a few renewals, but not those that it has put again") {
    for (int user = 0; user < 2500; ++user) put(std::to_string(user), "b");
    stores.wait(live.roster_drop_all("b"));
    for (int user = 0; user < 20; ++user) put(std::to_string(user), "b");
    for (int beat = 0; beat < 2; ++beat) REQUIRE(renews("a"));
    CHECK(stores.wait(live.roster_sizes({"online"})) == std::vector<std::int64_t>{20});
  }
  SECTION("entries are dropped by key, by node, or both") {
    for (const char* key : {"ann", "bob", "cat"}) {
      for (const char* node : {"a", "b"}) put(key, node);
    }
    stores.wait(live.roster_drop("online", "ann", ""));
    stores.wait(live.roster_drop("online", "bob", "a"));
    stores.wait(live.roster_drop_all("b"));
    CHECK(stores.wait(live.roster_keys("online", "", 9)) == Keys{"cat"});
  }
}

}  // namespace qiguan::store
