#include <catch2/catch.hpp>

#include "tests/common/records/reading.hpp"

namespace qiguan::records {
namespace {

using Catch::Contains;

TEST_CASE("round numbers give the order of a sheet in columns") {
  const char* sheet = GENERATE(
      "1. h2e2 h9g7   4. b0c2 b9c7\n2. h0g2 i9h9   5. i0h0 1-0\n3. c3c4 g6g5",
      "1.炮二平五 马8进7\t3.兵七进一 卒7进1\t5.车一平二\n\n2.马二进三 车9平8\t4.马八进七 马2进3\n红胜",
      "[Event \"x\"]\n1 C2.5 H8+7 | 4 H8+7 H2+3\n2 H2+3 R9.8 | 5 R1.2\n3 P7+1 P7+1 |");
  CAPTURE(sheet);
  CHECK(outline(sheet) == "h2e2 h9g7 h0g2 i9h9 c3c4 g6g5 b0c2 b9c7 i0h0");
  CHECK(warnings_of(sheet).empty());
  CHECK(outline("1. h2e2 h9g7 3. c3c4 {x} (3. g3g4) g6g5\n2. h0g2 i9h9") ==
        "h2e2 h9g7 h0g2 i9h9 c3c4 {x} (g3g4) g6g5");
}

TEST_CASE("a missing round is warned of, and a wrong number moves nothing") {
  CHECK(warnings_of("1. h2e2 h9g7\n3. c3c4 g6g5") ==
        "line 2: round 3 follows round 1, so moves may be missing\n");
  CHECK_THAT(warnings_of("5. h2e2 h9g7"), Contains("begin at round 5"));
  CHECK(outline("1. h2e2 h9g7 22. h0g2 i9h9 3. i0h0 g6g5") == "h2e2 h9g7 h0g2 i9h9 i0h0 g6g5");
  CHECK(warnings_of("1. h2e2 2. h9g7 3. h0g2 4. i9h9").empty());
  CHECK(warnings_of("1. h2e2 h9g7 h0g2 i9h9 3. i0h0").empty());
}

TEST_CASE("labels may be padded, and share a line") {
  const char* head =
      GENERATE("红    方：甲  耗时：  1分 10秒\n黑\u3000\u3000方：乙  耗时：2分", "红方：甲 黑 方：乙",
               "红 方 : 甲\t黑 方 : 乙", "【红方】甲 【黑 方】：乙", "R e d: 甲\nBlack  : 乙");
  CAPTURE(head);
  CHECK(only_game(std::string(head) + "\n1. 炮二平五").tags ==
        std::vector<Tag>{{"Red", "甲"}, {"Black", "乙"}});
  CHECK(only_game("标题：第1局 中炮：急进\n1. 炮二平五").tag("Title") == "第1局 中炮：急进");
}

TEST_CASE("signs of evaluation are comments") {
  CHECK(outline("1. h2e2± h9g7 ∓ 2. 马二进三!∞ 车9平8 ⩲ +- =") == "h2e2 {±} h9g7 {∓} h0g2 {!∞} i9h9 {⩲}");
}

TEST_CASE("games without numbers are told apart by their moves") {
  const std::string first = "h2e2 h9g7 h0g2 i9h9 i0h0 b9c7";
  const std::string second = "h2e2 h7e7 h0g2 h9g7 i0h0 i9i8";
  const std::string either = "c3c4 g6g5 b0c2 a6a5 a3a4 c9e7";
  CHECK(outline(first + "\n\n" + second) == first + " | " + second);
  CHECK(outline(first + "\n" + second + "\n" + first) == first + " | " + second + " | " + first);
  CHECK(outline("甲 - 乙\n" + first + "\n\n丙 - 丁\n\n" + either) ==
        "{甲 - 乙} " + first + " | {丙 - 丁} " + either);
  CHECK(outline(first + "\n\n" + either) == first + " | " + either);
  CHECK_THAT(warnings_of(first + "\n\n" + either), Contains("could go on with this game"));

  CHECK(outline(first + "\n" + either) == first + ' ' + either);
  CHECK(outline("h2e2 h9g7\n\nh0g2 i9h9\n\nc3c4 g6g5") == "h2e2 h9g7 h0g2 i9h9 c3c4 g6g5");
}

TEST_CASE("gomoku is read as people paste it") {
  const char* text =
      GENERATE("h8h9i8g8i10", "H8 H9 I8 G8 I10", "1. h8 h9 2. i8 g8\n3. i10", "1.h8\n2.h9\n3.i8\n4.g8\n5.i10",
               "h8,h9,i8,g8,i10", "h8-h9-i8-g8-i10", "黑1：H8 白2：H9 黑3：I8 白4：G8 黑5：I10",
               "棋谱：h8h9i8g8i10", "ｈ８ ｈ９\nｉ８ ｇ８\nｉ１０", "1) h8 h9 2) i8 g8 3) i10 1-0");
  CAPTURE(text);
  CHECK(only_game(text).game == kGomoku);
  CHECK(outline(text) == "h8 h9 i8 g8 i10");
  CHECK(outline("g7h8i9g9") == "g7 h8 i9 g9");
  CHECK(outline("h8 i9 j8\n\nh8 h9\n\n1. h8 g7") == "h8 i9 j8 | h8 h9 | h8 g7");
}

TEST_CASE("pasted gomoku has its own players, result and errors") {
  CHECK(only_game("黑方：甲\n白方：乙\n结果：黑胜\nh8 i9").tags ==
        std::vector<Tag>{{"Black", "甲"}, {"White", "乙"}, {"Result", "1-0"}});
  CHECK(only_game("[Black \"A\"]\n[White \"B\"]\n1. h8 i9 白胜").tag("Result") == "0-1");
  CHECK_THAT(only_error("h8i9h8"), Contains("ply 3 (Black, h8): the point already has a stone"));
  CHECK_THAT(only_error("h8 i9 p16"), Contains("no point of the 15x15 board"));
  CHECK_THAT(only_error("h9h7 a1a2"), Contains("(Red, h9h7)"));
}

}  // namespace
}  // namespace qiguan::records
