#include "common/gomoku/fen.hpp"

#include <catch2/catch.hpp>

#include "tests/common/game/support.hpp"

namespace qiguan::gomoku {

using namespace testing;

TEST_CASE("a position is written from row 15 down, and read back") {
  Position position{.turn = kWhite};
  position.board.place(*parse_point("a15"), kBlack);
  position.board.place(*parse_point("l15"), kWhite);
  position.board.place(*parse_point("h8"), kBlack);
  position.board.place(*parse_point("o1"), kBlack);
  CHECK(to_fen(position) == "x10o3/15/15/15/15/15/15/7x7/15/15/15/15/15/15/14x o");
  CHECK(parse_fen(to_fen(position)) == position);
  CHECK(parse_fen(" X10O3/15/15/15/15/15/15/7X7/15/15/15/15/15/15/14X \tO\r\n") == position);
}

TEST_CASE("a malformed position is refused with its cause") {
  const auto [last_row, detail, words] = GENERATE(table<std::string, std::string, std::string>({
      {"15/15 x", "bad_board", "has 16"},
      {"16 x", "bad_board", "Row 1 of the position has more"},
      {"15x x", "bad_board", "more than 15"},
      {"150 x", "bad_board", "'0'"},
      {"99999999999 x", "bad_board", "more than 15"},
      {"7x6 x", "bad_board", "only 14"},
      {"7b7 x", "bad_board", "'b'"},
      {"15", "bad_side", "side to move"},
      {"15 w", "bad_side", "side to move"},
      {"15 x 0", "extra_text", "goes on"},
  }));
  const std::string fen = "15/15/15/15/15/15/15/15/15/15/15/15/15/15/" + last_row;
  CHECK(position_refusal(parse_fen, fen) == detail);
  CHECK_THROWS_WITH(parse_fen(fen), Catch::Contains(words));
}

}  // namespace qiguan::gomoku
