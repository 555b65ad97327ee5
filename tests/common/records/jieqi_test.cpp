#include "common/records/board.hpp"
#include "common/records/write.hpp"
#include "tests/common/records/reading.hpp"

namespace qiguan::records {
namespace {

constexpr const char* kAnnotatedJieqi =
    "[Game \"Jieqi\"]\n[Red \"安安\"]\n[Result \"1-0\"]\n[Format \"ICCS\"]\n\n"
    "{Two\nlines}\n1. h2h9Pn {bold} (1. a3a4R a6a5c (1. ... i6i5p))\n1. ... i9h9r\n2. e0e1\n1-0\n";

}  // namespace

TEST_CASE("a game of jieqi is written with its letters, and reads back the same in each of its formats") {
  Record record = only_game(kAnnotatedJieqi);
  CHECK(record.game == kJieqi);
  CHECK(outline(kAnnotatedJieqi) == "{Two\nlines} h2h9Pn {bold} (a3a4R a6a5c (i6i5p)) i9h9r e0e1");
  CHECK(write(record, Format::pgn) == kAnnotatedJieqi);
  const Record composed = only_game("3k4x/9/9/9/9/9/9/9/9/X3K4 b P1p1 0 1 moves i9i8p a0a1P");
  CHECK(formats_for(kJieqi).size() == 4);
  for (const Format format : formats_for(kJieqi)) {
    CHECK(only_game(file_bytes(write(record, format), format)) == record);
    CHECK(only_game(write(composed, format)) == composed);
  }
  record.add_move(kRoot, "c3c4");
  CHECK_THROWS_AS(write(record, Format::pgn), RecordError);
}

TEST_CASE("jieqi is known by a tag, a covered piece or a letter, however it is typed") {
  const std::string start = "xxxxkxxxx/9/1x5x1/x1x1x1x1x/9/9/X1X1X1X1X/1X5X1/9/XXXXKXXXX w";
  for (const std::string& head :
       {std::string(), std::string("[Variant \"揭棋\"]\r\n\r\n"), "[FEN \"" + start + "\"] ",
        "FEN: " + start + "\n", "position fen " + start + " moves ",
        std::string("position startpos moves ")}) {
    for (const char* moves : {"a3a4R a6a5c", "1.A3-A4R A6-A5C *", "1. a3a4r! $1\n1... a6a5c\n\n"}) {
      INFO(head << moves);
      CHECK(outline(head + moves) == "a3a4R a6a5c");
    }
  }
  CHECK(outline(std::string(kAnnotatedJieqi) + "\n[Red \"Bo\"]\n1. h2e2 *\n\n" + kAnnotatedJieqi) ==
        outline(kAnnotatedJieqi) + " | h2e2 | " + outline(kAnnotatedJieqi));
  CHECK(outline("1. a3a4R\n\n1. c3c4P") == "a3a4R | c3c4P");
}

TEST_CASE("a game of jieqi that can't have been played is refused with its cause") {
  using Catch::Contains;
  CHECK_THAT(only_error("a3a4R a6a5"), Contains("ply 2") && Contains("needs a fifth letter"));
  CHECK_THAT(only_error("a3a4R a6a5p c3c4R c6c5p e3e4R"), Contains("ply 5") && Contains("none is left"));
  CHECK_THAT(only_error("[Game \"Jieqi\"]\n1. 炮二平五"), Contains("such as a3a4R"));
  CHECK_THAT(only_error("a3a4R {open"), Contains("never closed"));
  CHECK_THAT(only_error("3k5/9/9/9/9/9/9/9/X8/4K4 w"), Contains("starting points"));
}

TEST_CASE("a covered piece and its likeness have different keys") {
  CHECK(Board(kJieqi, "").key() != Board(kXiangqi, "").key());
  CHECK(Board(kJieqi, "3k5/9/9/9/9/9/9/9/9/X3K4 w").key() !=
        Board(kJieqi, "3k5/9/9/9/9/9/9/9/9/R3K4 w").key());
}

}  // namespace qiguan::records
