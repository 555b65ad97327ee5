#include "common/xiangqi/legality.hpp"

#include <catch2/catch.hpp>

#include "common/xiangqi/fen.hpp"
#include "common/xiangqi/iccs.hpp"
#include "tests/common/game/support.hpp"

namespace qiguan::xiangqi {

using namespace testing;

TEST_CASE("an illegal move says why, and names the point that matters") {
  constexpr std::string_view kOpen = "4k4/9/9/9/4P4/2B6/9/3A5/3N5/2B1K4 w";
  const auto [fen, move, detail, point] =
      GENERATE_COPY(table<std::string_view, std::string, std::string, std::string>({
          {kStandardFen, "e4e5", "no_piece", "e4"},
          {kStandardFen, "h7e7", "not_your_piece", "h7"},
          {kStandardFen, "a0a3", "own_piece", "a3"},
          {kStandardFen, "h2b2", "own_piece", "b2"},
          {kStandardFen, "a0a0", "wrong_shape", ""},
          {kStandardFen, "a0b1", "wrong_shape", ""},
          {kStandardFen, "b0b1", "wrong_shape", ""},
          {kStandardFen, "e0d1", "wrong_shape", ""},
          {kStandardFen, "d0d1", "wrong_shape", ""},
          {kStandardFen, "a3a5", "wrong_shape", ""},
          {kStandardFen, "a0a5", "path_blocked", ""},
          {kStandardFen, "h2h8", "path_blocked", ""},
          {kStandardFen, "h2h7", "cannon_screen", ""},
          {kStandardFen, "b0d1", "horse_leg", "c0"},
          {kStandardFen, "d0c1", "palace", ""},
          {kStandardFen, "a3b3", "pawn_direction", ""},
          {kOpen, "e5e4", "pawn_direction", ""},
          {kOpen, "c0e2", "elephant_eye", "d1"},
          {kOpen, "c4a6", "river", ""},
          {kOpen, "e5d5", "facing_generals", "e9"},
          {"3k5/9/9/9/4r4/9/9/4N4/9/4K4 w", "e2c3", "self_check", "e5"},
          {"3k5/9/9/9/4c4/9/9/R8/9/4K4 w", "a2e2", "self_check", "e5"},
          {"3k5/9/9/9/9/9/9/5n3/5R3/4K4 w", "f1a1", "self_check", "f2"},
      }));
  INFO(fen << " " << move);
  const auto objection = objection_to(parse_fen(fen), *parse_iccs(move));
  REQUIRE(objection);
  CHECK(objection->detail == detail);
  CHECK(objection->points == split(point));
  CHECK_THAT(objection->message, Catch::Contains(point) && Catch::EndsWith("."));
}

}  // namespace qiguan::xiangqi
