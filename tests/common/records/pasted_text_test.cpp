#include <catch2/catch.hpp>

#include "tests/common/records/reading.hpp"

namespace qiguan::records {
namespace {

TEST_CASE("moves are read as people type and paste them") {
  const char* text = GENERATE(
      "炮二平五 马8进7 马二进三", "炮二平五\n\n马8进7\n马二进三\n红胜", "炮二平五，马8进7，马二进三。",
      "1、炮二平五 马8进7；2、马二进三", "1.炮二平五 马8进7; 2.马二进三（红优）",
      "中炮进三兵\n-----\n1. 炮二平五 马8进7\n2. 马二进三 黑方认负",
      "1. 中炮对屏风马\n1. 炮二平五 马8进7 2. 马二进三", "红先：1.炮二平五 马8进7\n2.马二进三",
      "(1) 炮二平五 马8进7 （2）马二进三 红优", "1) C2.5 H8+7\n2: H2+3",
      "第1回合：炮二平五 马8进7\n第2回合 马二进三", "着法：炮二平五 马8进7 马二进三",
      "My best game, C49, 2023.12.10\nC2.5 H8+7 H2+3", "position startpos moves h2e2 h9g7 h0g2",
      "1. 炮二平五 * 马8进7 *\n2. 马二进三", "XQ club night\n1. h2e2 h9g7 2. h0g2\x1A");
  CAPTURE(text);
  CHECK(only_game(text).main_line() == std::vector<std::string>{"h2e2", "h9g7", "h0g2"});
}

TEST_CASE("a position may stand above pasted moves") {
  const std::string board = kChariotsBoard;
  for (const std::string& text :
       {board + " b\n车1平2", "FEN ：" + board + " b - - 0 1\n1. 车1平2", board + " b - - 0 1 moves a8b8",
        "position fen " + board + " b moves a8b8",
        std::string("{ 3k5 / r8 / 9 / 9 / 9 / 9 / 9 / 9 / 8R / 4K4 b}\n1. …… 车1平2")}) {
    CAPTURE(text);
    const Record record = only_game(text);
    CHECK(record.start == board + " b - - 0 1");
    CHECK(outline_from(record, kRoot) == "a8b8");
  }
}

TEST_CASE("a position that a comment quotes is no heading") {
  const std::string quote = std::string("{FEN: ") + kChariotsBoard + " w - - 0 1 }";
  CHECK(only_game("[Event \"x\"]\n" + quote + "\n1. h2e2 " + quote + "\nh9g7").move_count() == 2);
  CHECK(only_game(std::string("初始局面：") + kChariotsBoard + " b").start.starts_with(kChariotsBoard));
}

TEST_CASE("headings become tags even when they look like moves") {
  const std::string first =
      "标题: 练习\n布局：中炮进三兵\n红方\u00A0： 甲\u00A0队\n结果: 黑方胜\n赛事:\n\n1. 炮二平五\n\n";
  CHECK(only_game(first).tags ==
        std::vector<Tag>{{"Title", "练习"}, {"Opening", "中炮进三兵"}, {"Red", "甲 队"}, {"Result", "0-1"}});
  CHECK(outline(first + "标题: 又一局\n1. 兵七进一\n") == "h2e2 | c3c4");
}

TEST_CASE("prose between numbered lines is a comment, and dpxq's variations join the tree") {
  CHECK(outline("标题: 讲解\n【主变: 红胜】\n1.炮二平五 马８进７ ①\n"
                "\u3000\u3000如改走炮8平5(顺炮)，则 马二进三，另有攻守。\n"
                "2.马二进三 ②\n车一进一也可以，较为少见。\n2. …………\u3000车９平８\n黑方：出车及时，好。\n\n"
                "变①接主变第1回合\n{ rnbakabnr / 9 / 1c5c1 / p1p1p1p1p / 9 / 9 / P1P1P1P1P / 1C2C4 / 9 / "
                "RNBAKABNR b}\n"
                "1. …………\u3000炮８平５\n2.马二进三 马８进７\n均势\n\n"
                "变②\n2.兵七进一\n\n变③接变①第2回合\n2.车一进一\n\n【变21-0-2】\n2. …… 卒７进１\n\n棋谱由 "
                "http://example.org/ 生成") ==
        "h2e2 h9g7 {如改走炮8平5(顺炮)，则 马二进三，另有攻守。} (h7e7 h0g2 (i0i1) h9g7 {均势}) "
        "h0g2 {车一进一也可以，较为少见。} (c3c4) i9h9 {黑方：出车及时，好。} (g6g5)");
}

TEST_CASE("PlayOK's braces hold moves") {
  const std::string game = "FORMAT  WXF\nRED     ann ; 1200 ;;\nRESULT  1-0\nSTART{\n 1. C2.5 h8+7   2. H2+3";
  CHECK(only_game(game + " }END").tags == std::vector<Tag>{{"Red", "ann"}, {"Result", "1-0"}});
  CHECK(outline(game + " }END\n" + game + "}END") == "h2e2 h9g7 h0g2 | h2e2 h9g7 h0g2");
  CHECK_THAT(only_error(game), Catch::Contains("}END"));
}

TEST_CASE("a damaged move is never taken for prose") {
  const char* text = GENERATE("炮二平五\n马8进十", "炮二平五\n马8\n", "炮二平五\n乱七八糟\n",
                              "炮二平五，马8进十，马二进三。", "1.炮二平五 马8进十，2.马二进三",
                              "1.炮二平五\n鸟8进7\n", "1.炮二平五马8逬72.马二进三", "h2e2 h9g77",
                              "1. h2e2 ????", "1. C2.5 8.5", "1.炮二平五 马8\xE8\xBF");
  CAPTURE(text);
  CHECK_THAT(only_error(text), Catch::Contains("ply 2 (Black") || Catch::Contains("ply 3 (Red"));
  CHECK_THAT(only_error("炮二平十\n马8进7"), Catch::Contains("ply 1 (Red, 炮二平十)"));
}

TEST_CASE("a file without a game is an error") {
  const std::string text = GENERATE(
      as<std::string>(), "", " \n", "Hello, world.", "1 2 3", "{}", "<html></html>", "[DhtmlXQ][/DhtmlXQ]",
      R"({"game":"xiangqi","games":[]})", std::string(100, '\0'), std::string(100, '\2') + "\nh2e2");
  CAPTURE(text);
  CHECK_THAT(only_error(text), Catch::StartsWith("no game found"));
  CHECK_THAT(only_error("标题: 空\n"), Catch::Contains("neither moves nor a position"));
}

}  // namespace
}  // namespace qiguan::records
