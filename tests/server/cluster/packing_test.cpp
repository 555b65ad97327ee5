#include <random>

#include <catch2/catch.hpp>

#include "server/base/packing.hpp"
#include "server/rooms/runner.hpp"

namespace qiguan::rooms {

// Nodes of two versions exchange these texts during an upgrade.
TEST_CASE("what nodes tell each other") {
  const std::string move = R"(["u",["Move",[3,"h2e2",12,40,0]],false])";

  SECTION("keeps its form") {
    CHECK(packing::pack(Command{"u", Move{3, "h2e2", 12, 40}}) == move);
    CHECK(packing::pack(packing::unpack<Command>(move)) == move);
    CHECK(packing::pack(News{"r", 1, 2, 7, 99, {Resumed{5, true}, FlagFell{}}}) ==
          R"(["r",1,2,7,99,[["Resumed",[5,true]],["FlagFell",[]]]])");
  }
  SECTION("may have fewer fields or more") {
    CHECK_FALSE(std::get<Move>(packing::unpack<Command>(R"(["u",["Move",[3,"h2e2"]]])").action).after_seq);
    CHECK(packing::unpack<Command>(R"(["u",["CatchUp",[1]],true,"new"])").by_admin);
  }
  SECTION("is refused if its type is unknown") {
    CHECK_THROWS_WITH(packing::unpack<Command>(R"(["u",["Castle",[]],false])"), Catch::Contains("Castle"));
  }
}

TEST_CASE("any value is packed as nlohmann/json would write it") {
  std::mt19937_64 random(1);
  for (int round = 0; round < 2000; ++round) {
    std::string bytes(round % 6, ' ');
    for (char& byte : bytes) byte = static_cast<char>(random() % (round % 2 == 0 ? 128 : 256));
    const auto number = static_cast<std::int64_t>(random()) >> (round % 64);
    const std::optional<std::int64_t> seq = round % 3 == 0 ? std::nullopt : std::optional(~number);
    const std::size_t ply = random();
    using packing::Json;
    const Json fields = Json::array({ply, bytes, seq ? Json(*seq) : Json(), number, 0});
    const Json tree = Json::array({bytes, Json::array({"Move", fields}), number < 0});
    REQUIRE(packing::pack(Command{bytes, Move{ply, bytes, seq, number}, number < 0}) ==
            tree.dump(-1, ' ', false, Json::error_handler_t::replace));
  }
}

}  // namespace qiguan::rooms
