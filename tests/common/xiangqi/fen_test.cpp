#include "common/xiangqi/fen.hpp"

#include <catch2/catch.hpp>

#include "common/xiangqi/iccs.hpp"
#include "tests/common/game/support.hpp"

namespace qiguan::xiangqi {

using namespace testing;

TEST_CASE("a FEN is read in the forms that people have") {
  const std::string board = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR";
  for (const char* rest : {"", " w", " r", " W", " w - -", " w 0 1", " w - - 0 0", "\tr  - -  0 1 \r\n"}) {
    INFO(rest);
    CHECK(to_fen(parse_fen(" " + board + rest)) == kStandardFen);
  }
  CHECK(to_fen(parse_fen("rheakaehr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RHEAKAEHR")) == kStandardFen);
  CHECK(to_fen(parse_fen(board + " b - - 17 42")) == board + " b - - 17 42");
}

TEST_CASE("only a capture resets the count of quiet plies, and Black's move ends a numbered move") {
  Position position = parse_fen("3k5/9/9/p8/9/P8/9/9/9/4K4 w - - 7 20");
  position.play(*parse_iccs("a4a5"));
  CHECK(to_fen(position) == "3k5/9/9/p8/P8/9/9/9/9/4K4 b - - 8 20");
  position.play(*parse_iccs("a6a5"));
  CHECK(to_fen(position) == "3k5/9/9/9/p8/9/9/9/9/4K4 w - - 0 21");
}

TEST_CASE("a malformed or impossible FEN is refused with its cause") {
  const auto [fen, detail, words] = GENERATE(table<std::string, std::string, std::string>({
      {"", "bad_board", "has 0"},
      {"3k5/9/9/9/9/9/9/9/4K4", "bad_board", "has 9"},
      {"3k5/9/9/9/9/9/9/9/9/4K4/", "bad_board", "has 11"},
      {"3k6/9/9/9/9/9/9/9/9/4K4", "bad_board", "Row 1 of the FEN has more"},
      {"3k5/9/8/9/9/9/9/9/9/4K4", "bad_board", "Row 3 of the FEN has only 8"},
      {"3k5/9/9/9/9/9/9/9/9/4KQ3", "bad_board", "'Q'"},
      {"3k5/9/9/9/9/9/9/9/9/4帅4", "bad_board", "not printable ASCII"},
      {"3k5/9/9/9/9/9/9/9/9/4K4 x", "bad_side", "side to move"},
      {"3k5/9/9/9/9/9/9/9/9/4K4 w - - -1 1", "bad_counters", "without a capture"},
      {"3k5/9/9/9/9/9/9/9/9/4K4 w - - 0 1x", "bad_counters", "move number"},
      {"3k5/9/9/9/9/9/9/9/9/4K4 w - - 0 99999999999", "bad_counters", "move number"},
      {"3k5/9/9/9/9/9/9/9/9/4K4 w - - 0 1 moves", "extra_text", "goes on"},
      {"9/9/9/9/9/9/9/9/9/4K4", "general_missing", "Black"},
      {"3k5/9/9/9/9/9/9/9/9/4KK3", "too_many_pieces", "Red has 2 generals"},
      {"3k5/9/9/9/9/9/9/9/9/RRR1K4", "too_many_pieces", "Red has 3 chariots"},
      {"3k5/9/9/9/9/pppppp3/9/9/9/4K4", "too_many_pieces", "Black has 6 pawns"},
      {"2k6/9/9/9/9/9/9/9/9/4K4", "general_misplaced", "c9 is outside the palace"},
      {"4K4/9/9/9/9/9/9/9/9/3k5", "general_misplaced", "outside the palace"},
      {"3k5/9/9/9/9/9/9/9/3A5/4K4", "advisor_misplaced", "Red's advisor on d1"},
      {"3k5/9/2b6/9/9/9/9/9/9/4K4", "elephant_misplaced", "Black's elephant on c7"},
      {"3k5/9/9/4B4/9/9/9/9/9/4K4", "elephant_misplaced", "e6"},
      {"3k5/9/9/9/9/9/9/P8/9/4K4", "pawn_misplaced", "a2"},
      {"3k5/9/9/9/1p7/9/9/9/9/4K4", "pawn_misplaced", "b5"},
      {"3k5/9/9/2p6/2p6/9/9/9/9/4K4", "pawn_misplaced", "shares its file"},
      {"4k4/9/9/9/9/9/9/9/9/4K4", "facing_generals", "face each other"},
      {"3k5/9/9/9/9/9/9/9/9/3RK4 w", "opponent_in_check", "Black is in check from the chariot on d0"},
  }));
  INFO(fen);
  CHECK(position_refusal(parse_fen, fen) == detail);
  CHECK_THROWS_WITH(parse_fen(fen), Catch::Contains(words));
}

TEST_CASE("every start position of the reference records is accepted") {
  for (const auto& record : reference_cases("records/expected.jsonl")) {
    if (record.value("game", "") != "xiangqi") continue;
    for (const auto& game : record.value("games", nlohmann::json::array())) {
      const std::string fen = game["fen"];
      CHECK(to_fen(parse_fen(fen)) == fen);
    }
  }
}

}  // namespace qiguan::xiangqi
