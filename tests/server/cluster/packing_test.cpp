#include <catch2/catch.hpp>

#include "server/base/packing.hpp"
#include "server/rooms/runner.hpp"

namespace qiguan::rooms {

// Nodes of two versions exchange these texts during an upgrade.
TEST_CASE("what nodes tell each other") {
  const std::string move = R"(["u",["Move",[3,"h2e2",12,40]],false])";

  SECTION("keeps its form") {
    CHECK(packing::pack(Command{"u", Move{3, "h2e2", 12, 40}}) == move);
    CHECK(packing::pack(packing::unpack<Command>(move)) == move);
    CHECK(packing::pack(News{"r", 1, 2, 7, 99, {Resumed{5, true}, FlagFell{}}}) ==
          R"(["r",1,2,7,99,[["Resumed",[5,true]],["FlagFell",[]]]])");
  }
  SECTION("may have fewer fields or more") {
    CHECK_FALSE(std::get<Move>(packing::unpack<Command>(R"(["u",["Move",[3,"h2e2"]]])").action).after_seq);
    CHECK(packing::unpack<Command>(R"(["u",["Abort",[1]],true,"new"])").by_admin);
  }
  SECTION("is refused if its type is unknown") {
    CHECK_THROWS_WITH(packing::unpack<Command>(R"(["u",["Castle",[]],false])"), Catch::Contains("Castle"));
  }
}

}  // namespace qiguan::rooms
