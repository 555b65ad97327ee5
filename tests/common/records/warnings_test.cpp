#include <algorithm>
#include <catch2/catch.hpp>
#include <random>

#include "common/records/limits.hpp"
#include "tests/common/records/reading.hpp"
#include "tests/common/text/encoded.hpp"

namespace qiguan::records {
namespace {

using Catch::Contains;

TEST_CASE("a bad move in a variation cuts only that line") {
  const char* text = GENERATE(
      "1. h2e2 (1. b2e2 b9b7 {lost} 2. b0c2 (2. c3c4)) (1. c3c4) h9g7",
      "1. h2e2 (1. b2e2 nonsense 2. b0c2) (1. c3c4) h9g7",
      "1.炮二平五 马8进7\n\n变①接主变第1回合\n1.炮八平五 马2进2\n2.马八进七\n\n变②接主变第1回合\n1.兵七进一",
      "[DhtmlXQ][DhtmlXQ_movelist]77477062[/DhtmlXQ_movelist][DhtmlXQ_move_0_1_1]174710121927[/"
      "DhtmlXQ_move_0_1_1]"
      "[DhtmlXQ_move_1_3_2]2625[/DhtmlXQ_move_1_3_2][DhtmlXQ_move_0_1_3]2625[/DhtmlXQ_move_0_1_3][/DhtmlXQ]",
      R"({"game":"xiangqi","games":[{"moves":["h2e2","h9g7"],"variations":[
          {"parent":0,"ply":0,"moves":["b2e2","b9b7","b0c2"],"comments":{"3":"lost"}},
          {"parent":1,"ply":2,"moves":["c3c4"]},{"parent":0,"ply":0,"moves":["c3c4"]}]}]})");
  CAPTURE(text);
  const Record record = only_game(text);
  CHECK(outline_from(record, kRoot) == "h2e2 (b2e2) (c3c4) h9g7");
  REQUIRE(record.warnings.size() == 1);
  CHECK(record.warnings[0].kind == Warning::Kind::cut_variation);
  CHECK(record.warnings[0].ply == 2);
  CHECK_THAT(record.warnings[0].message, Contains("a variation is cut at ply 2 (Black, "));
}

TEST_CASE("so it does in SGF") {
  const std::string bad = GENERATE(as<std::string>(), "B[hh]", "W[aa]", "B[]", "B[zz]", "AB[aa]");
  const std::string text = "(;GM[4];B[hh](;W[ii])(;W[gg];" + bad + ";W[bb])(;W[jj]))";
  CHECK(outline(text) == "h8 i7 (g9) (j6)");
  CHECK_THAT(warnings_of(text), Contains("cut at ply 3"));
}

TEST_CASE("a variation that has no place is left out, and one may go on from the main line's end") {
  const std::string game = "[DhtmlXQ_movelist]7747[/DhtmlXQ_movelist]";
  CHECK(outline(game + "[DhtmlXQ_move_0_5_1]1747[/DhtmlXQ_move_0_5_1]") == "h2e2");
  CHECK_THAT(warnings_of(game + "[DhtmlXQ_move_0_5_1]1747[/DhtmlXQ_move_0_5_1]"),
             Contains("branch 1 replaces ply 5"));
  CHECK(outline(game + "[DhtmlXQ_move_0_2_1]70621747[/DhtmlXQ_move_0_2_1]") == "h2e2 h9g7");
  CHECK_THAT(warnings_of("1.炮二平五\n\n变①接主变第9回合\n9.炮八平五"), Contains("at no known move"));
}

TEST_CASE("warnings are limited") {
  CHECK(only_game("h2e2 " + testing::repeated("(a0a9) ", 2 * kMaxWarnings)).warnings.size() == kMaxWarnings);
}

TEST_CASE("notes that quote moves between the rounds are not warned of") {
  CHECK(warnings_of("1.炮二平五 马8进7\n如改走炮8平5，则马二进三。\n2.马二进三 {车9平8 车一平二}").empty());
}

// Whether the position is a game's start, or the moves are in a game's line.
bool is_used(const Record& record, const std::string& position, const std::string& first_move) {
  if (!position.empty()) return record.start.starts_with(position);
  for (NodeId node = 1; node <= record.move_count(); ++node) {
    if (record.move(node) == first_move) return true;
  }
  return false;
}

TEST_CASE("text that looks like a position or like moves is used, refused or warned of") {
  struct Stray {
    std::string text;
    std::string position;
    std::string first_move;
  };
  const std::string board = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/R1BAKABNR";
  const std::vector<Stray> strays{
      {board + " w - - 0 1", board, ""},
      {"https://example.org/a/" + board + "_w", board, ""},
      {"车马象士将士象马车/9/1砲5砲1/卒1卒1卒1卒1卒/9/9/兵1兵1兵1兵1兵/1炮5炮1/9/車1相仕帅仕相馬車", board,
       ""},
      {"兵一进一 卒1进1", "", "i3i4"},
      {"1.兵一进一，卒1进1，2.车一进一", "", "i3i4"},
      {"i3i4 a6a5 i0i1", "", "i3i4"},
      {"9. P1+1 P1+1", "", "i3i4"},
      {"k11 l12 m13", "", "k11"}};
  // Notes between numbered rounds are meant to quote moves, so those stand on one line.
  const std::vector<std::vector<std::string>> games{
      {"[Event \"x\"]", "[Red \"A\"]", "", "1. h2e2 h9g7 2. h0g2 i9h9", "1-0", ""},
      {"练习", "标题：一", "红方：甲", "1. 炮二平五 马8进7 2. 马二进三", "红胜", "棋谱由某网生成"},
      {"炮二平五", "马8进7", "", "马二进三"},
      {"FORMAT WXF", "RED a ;;", "START{ 1. C2.5 H8+7 }END"},
      {"<html>", "[DhtmlXQ]", "[DhtmlXQ_movelist]7747[/DhtmlXQ_movelist]", "[/DhtmlXQ]", "</html>"},
      {"(;GM[4];B[hh])", "(;GM[4];B[hh];W[ii])"},
      {"Piskvorky 15x15, 11:11, 0", "8,8,0", "9,9,0", "ann", "-1"},
      {"黑方：甲", "h8 i9", "j8 g8"}};
  const std::vector<std::string> leads{"",   "着法：", "备注：",  "Note: ", "接下来，",
                                       "% ", "见 ",    "棋谱由 ", "第2局 "};
  const std::vector<std::string> tails{"", "。", " 红优", " and so on", "，如图。"};

  std::mt19937 random(14);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  const auto any = [&](const auto& items) -> const auto& { return items[random() % items.size()]; };
  for (int round = 0; round < 3000; ++round) {
    std::vector<std::string> lines = any(games);
    const Stray& stray = any(strays);
    const std::string& lead = any(leads);
    const std::string inserted = lead + stray.text + any(tails);
    lines.insert(lines.begin() + static_cast<std::ptrdiff_t>(random() % (lines.size() + 1)), inserted);
    std::string text;
    for (const std::string& line : lines) text += line + '\n';

    const bool noticed = std::ranges::any_of(read_all(text), [&](const Entry& entry) {
      const auto* record = std::get_if<Record>(&entry);
      return record == nullptr || !record->warnings.empty() ||
             is_used(*record, stray.position, stray.first_move);
    });
    if (!noticed) FAIL_CHECK(text);
  }
}

}  // namespace
}  // namespace qiguan::records
