#include <catch2/catch.hpp>

#include "tests/common/records/reading.hpp"

namespace qiguan::records {
namespace {

// Red gives a horse, so the moves are legal from the standard start too.
std::string handicap() {
  return "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/R1BAKABNR";
}

TEST_CASE("the start position is found however it is introduced") {
  const std::string board = handicap();
  const std::string moves = "\n1. 炮二平五 马8进7";
  const std::vector<std::string> texts{
      "起始局面代码：" + board + " w - - 0 1" + moves,
      "Start here -> " + board + moves,
      "开局：" + board + " w" + moves,
      "让左马（" + board + " w）红先" + moves,
      "标题：让马\n局 面 图 " + board + "[] w - - 0 1\n红方：甲" + moves,
      "FEN: " + board + "_w_-_-_0_1" + moves,
      "FEN:\n" + board + moves,
      "```\n让马|" + board + " w moves h2e2 h9g7\n```",
      "{让马 " + board + " w}" + moves,
      "see https://example.org/editor/xiangqi/" + board + "_w_-_-_0_1?lang=zh for the board" + moves,
      "https://example.org/#/" + board + "%20w%20moves%20h2e2h9g7",
      "https://example.org/?fen=" + board + "+w&moves=h2e2+h9g7&lang=zh",
      "让马 " + board + " w 1. 炮二平五 马8进7",
      "[Event \"x\"]\n[StartFEN \"" + board + " w\"]" + moves,
      "[Event \"x\"]\n[FEN \"" + board + "[] w - - 0 1\"]" + moves,
      "[Event \"x\"]\n局面：" + board + moves,
      "FEN: " + board + "\nhttps://example.org/?" + board + moves,
      "车马象士将士象马车/9/1砲5砲1/卒1卒1卒1卒1卒/9/9/兵1兵1兵1兵1兵/1炮5炮1/9/車1相仕帅仕相馬車 红" +
          moves};
  for (const std::string& text : texts) {
    CAPTURE(text);
    const Record record = only_game(text);
    CHECK(record.start == board + " w - - 0 1");
    CHECK(record.main_line() == std::vector<std::string>{"h2e2", "h9g7"});
    CHECK(warnings_of(text).empty());
  }
}

TEST_CASE("a damaged position is refused behind any label") {
  CHECK_THAT(only_error("让马：" + handicap().substr(10) + "\n1. 炮二平五"), Catch::Contains("has 9"));
}

TEST_CASE("a position that is not the start is warned of, unless the game reaches it") {
  const std::string reached = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b";
  for (const std::string& text : {"终局局面：" + handicap() + "\n1. h2e2", "1. h2e2\n如图 " + handicap(),
                                  "[Event \"x\"]\n{" + handicap() + "} 1. h2e2",
                                  "[Event \"x\"]\n1. h2e2 *\nhttps://example.org/?" + handicap()}) {
    CAPTURE(text);
    CHECK(only_game(text).start.empty());
    CHECK_THAT(warnings_of(text), Catch::Contains("looks like a position"));
  }
  CHECK(only_game("1. h2e2\n最终局面：" + reached).warnings.empty());
}

TEST_CASE("a list has a title, a position and moves on each line") {
  const std::string list = "炮二平五局|" + handicap() + " w|h2e2,h9g7\n二 | " + kChariotsBoard +
                           " b | 车1平2 | 简单\n三|" + kChariotsBoard + "|\n";
  CHECK(outline(list) == "h2e2 h9g7 | a8b8 {简单} | ");
  CHECK(std::get<Record>(read_all(list)[1]).tags == std::vector<Tag>{{"Title", "二"}});
  CHECK_THAT(warnings_of("h2e2,h9g7|" + handicap()), Catch::Contains("looks like moves"));
}

TEST_CASE("each labelled position begins a game") {
  const std::string chariots = kChariotsBoard;
  CHECK(outline("图：" + chariots + " b\n车1平2\n图：" + chariots + " w\n车一平二") ==
        "{图} a8b8 | {图} i1h1");
  CHECK(outline("第一题\n" + chariots + " b\n车1平2\n\n第二题\n" + chariots + " w\n车一平二") ==
        "a8b8 | i1h1");
}

}  // namespace
}  // namespace qiguan::records
