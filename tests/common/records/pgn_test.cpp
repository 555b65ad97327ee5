#include <catch2/catch.hpp>

#include "tests/common/records/reading.hpp"
#include "tests/common/text/encoded.hpp"

namespace qiguan::records {
namespace {

using Catch::Contains;

std::string with_fen(std::string_view side, std::string_view moves) {
  return std::string("[FEN \"").append(kChariotsBoard).append(side).append("\"]\n").append(moves);
}

TEST_CASE("PGN moves are read in every notation and layout") {
  const char* moves =
      GENERATE("1. 炮二平五 马８进７ 2. 马二进三", "1.砲二平五 傌8進7\n2.馬二进三 *", "1. C2.5 H8+7 2. H2+3",
               "1. c2=5 n8+7 2. N2+3", "１．Ｃ２＝５\u3000Ｈ８＋７\t２．Ｈ２＋３", "1. H2-E2 H9-G7 2. h0g2",
               "h2e2h9g7h0g2", "1.炮二平五马8进72.马二进三", "7. h2e2 7... h9g7 3. h0g2 1-0",
               "1. h2e2\n1. …………  h9g7\n2. h0g2+\n0-1\n=====\n欢迎访问 http://example.org/ 炮二平五",
               "% a line for programs\n1 h2e2 h9g7 2 h0g2");
  CAPTURE(moves);
  CHECK(outline(std::string("[Event \"x\"]\n\n") + moves) == "h2e2 h9g7 h0g2");
}

TEST_CASE("XBoard's algebraic moves are read when the variant is named") {
  const Record record =
      only_game("[White \"Ann\"]\n[Variant \"xiangqi\"]\n\n1. Che2 Hg7 2. c4 {+0.1/9} Rh9 3. Cxe6 *");
  CHECK(outline_from(record, kRoot) == "h2e2 h9g7 c3c4 {+0.1/9} i9h9 e2e6");
  CHECK(record.tag("Red") == "Ann");
}

TEST_CASE("PGN comments and variations take their place in the tree") {
  CHECK(
      outline(
          "[Event \"\"]\n{start} 1. h2e2 {not 马二进三 (nor this)} (1. b2e2 b9c7 (1... h9g7 {deep}) 2. b0c2)"
          "({first} 1. c3c4) 1. ... h9g7! ; to the end (\n2. h0g2 $1 () 1-0 {resigned}") ==
      "{start} h2e2 {not 马二进三 (nor this)} (b2e2 b9c7 (h9g7 {deep}) b0c2) (c3c4 {first}) h9g7 {!\nto the "
      "end (} "
      "h0g2 {$1\nresigned}");
  CHECK(outline("[Event \"\"]\n1. h2e2 {from\n[Event \"another\"]\nhere} h9g7") ==
        "h2e2 {from\n[Event \"another\"]\nhere} h9g7");
}

TEST_CASE("PGN tags are read as careless programs write them") {
  const Record record = only_game(
      "Games of the club\n\n[event \"The \"Big\" Cup\"] [Site \"C:\\\"]\n[Red \"two\nlines\"]\n[ Black  \"a "
      "\\\"b\\\" \\\\\" ]\n"
      "[Round \"\"]\n[Result \"红胜\"]\n[日期 \"2001年\"]\n[Opening “Cannons”]\n1. h2e2 0-1");
  CHECK(record.tags == std::vector<Tag>{{"Event", "The \"Big\" Cup"},
                                        {"Site", "C:\\"},
                                        {"Red", "two\nlines"},
                                        {"Black", "a \"b\" \\"},
                                        {"Result", "1-0"},
                                        {"Date", "2001年"},
                                        {"Opening", "Cannons"}});
  CHECK(record.comment(kRoot).empty());
  CHECK(only_game("[Result \"\"]\n1. h2e2 1/2-1/2").tag("Result") == "1/2-1/2");
}

TEST_CASE("a Big5 character that ends in a backslash does not escape the quote") {
  const std::string bytes = testing::encoded("[Event \"成功\"] [Red \"許\"]\n1. 炮二平五 馬８進７", "BIG5");
  REQUIRE_THAT(bytes, Contains("\\\""));
  CHECK(only_game(bytes).tags == std::vector<Tag>{{"Event", "成功"}, {"Red", "許"}});
}

TEST_CASE("the first move decides the side when the position does not") {
  const std::string black_first = std::string(kChariotsBoard) + " b - - 0 1";
  for (const char* side : {"", " -b", " b", " B - - 7 31", " w"}) {
    for (const char* moves : {"1. 车1平2", "1. a8b8", "1. ... R1.2"}) {
      CAPTURE(side, moves);
      // With `w`, these digits could be a move of Red's, typed in haste.
      if (side == std::string(" w") && moves == std::string("1. 车1平2")) continue;
      const Record record = only_game(with_fen(side, moves));
      CHECK(record.start == black_first);
      CHECK(record.main_line() == std::vector<std::string>{"a8b8"});
    }
  }
  CHECK(outline(with_fen(GENERATE("", " -b", " r"), "车一平二")) == "i1h1");
  CHECK(only_game(with_fen(" b", "*")).start == black_first);
}

TEST_CASE("games are told apart without results, blank lines or tags") {
  CHECK(outline("[Event \"a\"]\n1. h2e2\n[Event \"b\"]\n1. b2e2 1-0[Event \"c\"]\n\n[Event \"d\"]\nc3c4 * 1. "
                "g3g4") == "h2e2 | b2e2 |  | c3c4 | g3g4");
}

TEST_CASE("repetition is not judged") {
  CHECK(
      only_game(with_fen(" w", "i1i9 d9d8 " + testing::repeated("i9i8 d8d9 i8i9 d9d8 ", 40))).move_count() ==
      162);
}

TEST_CASE("a broken PGN game is named, and the games around it are read") {
  const auto [moves, problem] = GENERATE(table<std::string, std::string>({
      {"1. 炮二平五 马8进8", "ply 2 (Black, 马8进8)"},
      {"1. h2e2 h9h7", "ply 2 (Black, h9h7)"},
      {"1. 炮二平五 马8进", "ply 2 (Black, 马8进): this is not a move"},
      {"1. 炮二平五 胡说八道 1-0", "ply 2 (Black, 胡说八道)"},
      {"1. h2e2\nh9g", "ply 2 (Black, h9g)"},
      {"1. h2e2\nwhat 2. h0g2", "ply 2 (Black, what)"},
      {"1. e4 e5", "ply 1 (Red, e4)"},
      {"1. 炮二平五 2. 马二进三 马8进7", "a move is missing"},
      {"1. h2e2 (1. b2e2 h9g7", "the variation at ply 1 is never closed"},
      {"1. h2e2 ) h9g7", "closes no variation"},
      {"(1. b2e2) 1. h2e2", "before the first move"},
      {"1. h2e2 {oops h9g7", "a comment is never closed"},
      {"[Site \"oops\n\n1. h2e2", "the tag Site is never closed"},
      {"[FEN \"9/9\"]\n1. h2e2", "the start position is malformed"},
      {"[FEN \"3k5/9/9/9/9/9/9/9/9/9 w\"]", "Red has no general"},
  }));
  CAPTURE(moves);
  const std::string read = outline("[Red \"A\"]\n1. c3c4\n\n[Red \"B\"]\n[Black \"C\"]\n" + moves +
                                   "\n\n[Red \"D\"]\n1. g3g4 {fine}\n");
  CHECK_THAT(read, Catch::StartsWith("c3c4 | game 2 (B - C), line ") && Contains(problem) &&
                       Catch::EndsWith(" | g3g4 {fine}"));
}

TEST_CASE("an error gives the line of the move") {
  CHECK_THAT(only_error("[Event \"Cup\"]\r\r\n\r\r\n1. h2e2 {a\r\r\nb}\r\r\n1... a0a1\r\r\n2. h0g2"),
             Catch::StartsWith("game 1 (Cup), line 5: ply 2"));
}

}  // namespace
}  // namespace qiguan::records
