#include "common/xiangqi/fen_spelling.hpp"

#include <catch2/catch.hpp>

#include "common/game/game.hpp"
#include "common/xiangqi/fen.hpp"
#include "common/xiangqi/kind.hpp"

namespace qiguan::xiangqi {
namespace {

std::string started_from(const std::string& text) {
  return game_kind().start("wxf", text)->fen();
}

TEST_CASE("a position is taken in every spelling") {
  const std::string board = "3k5/4a4/9/9/2p6/9/9/4C4/9/1N2K4";
  const std::vector<std::string> spellings{
      board + " b",
      board + "[] b - - 0 1",
      board + "_b_-_-_0_1",
      board + " black",
      board + " 黑先",
      board + "（黑方先行）",
      "FEN串：" + board + " B - - 0 1。",
      "让单马" + board + "\u00A0b",
      "[FEN \"" + board + " b - - 0 1\"]",
      "position fen " + board + " b",
      "https://example.org/analysis/xiangqi/" + board + "_b",
      "https://example.org/#/" + board + "%20b%20-%20-%200%201",
      "https://example.org/?fen=3k5%2F4a4%2F9%2F9%2F2p6%2F9%2F9%2F4C4%2F9%2F1N2K4%5B%5D+b+-+-+0+1&lang=zh",
      "3k5 / 4a4 / 9 / 9 / 2p6 / 9 / 9 / 4C4 / 9 / 1H2K4 b",
      "３ｋ５／４ａ４／９／９／２ｐ６／９／９／４Ｃ４／９／１Ｎ２Ｋ４\u3000ｂ",
      "3将5/4士4/9/9/2卒6/9/9/4炮4/9/1馬2帅4 黑 - - 0 1",
      "3將5/4士4/9/9/2卒6/9/9/4炮4/9/1傌2帥4 b"};
  for (const std::string& text : spellings) {
    CAPTURE(text);
    CHECK(started_from(text) == board + " b - - 0 1");
  }
  CHECK(started_from(board + "_w_-_-_7_31") == board + " w - - 7 31");
}

TEST_CASE("pieces at home tell whose the Chinese names are") {
  const auto [black, black_cannon, red_cannon, red] =
      GENERATE(table<std::string, std::string, std::string, std::string>({
          {"车马象士将士象马车", "砲", "炮", "車馬相仕帅仕相馬車"},
          {"車馬象士將士象馬車", "砲", "炮", "车马相仕帅仕相马车"},
          {"車馬象士將士象馬車", "包", "炮", "俥傌相仕帥仕相傌俥"},
          {"車馬象士將士象馬車", "炮", "砲", "俥傌相仕帥仕相傌俥"},
          {"车马象士将士象马车", "炮", "炮", "车马相仕帅仕相马车"},
      }));
  const std::string text = black + "/9/1" + black_cannon + "5" + black_cannon +
                           "1/卒1卒1卒1卒1卒/9/9/兵1兵1兵1兵1兵/1" + red_cannon + "5" + red_cannon + "1/9/" +
                           red;
  CAPTURE(text);
  CHECK(started_from(text + " 红") == kStandardFen);
}

TEST_CASE("a damaged position, or one with moves after it, is refused in any spelling") {
  const char* text =
      GENERATE("局面：3k5/9/9/9/9/9/9/9/4K4_w", "3k5/9/9/9/9/9/9/9/9/9/4K4", "3k6/9/9/9/9/9/9/9/9/4K4",
               "3k5/9/9/9/9/9/9/9/9/4K4 x", "3k5/9/9/9/9/9/9/9/9/4K4 w - - -1 1",
               "3k5/9/9/9/9/9/9/9/9/4K4_w_-_-_0_1_moves_e0e1", "?fen=3k5/9/9/9/9/9/9/9/9/4K4+w&moves=e0e1");
  CAPTURE(text);
  CHECK(find_fen(text));
  CHECK_THROWS_AS(started_from(text), game::BadPosition);
}

TEST_CASE("other text with slashes is no position") {
  const char* text = GENERATE("https://example.org/a/b/c/2020/9/9/index.html", "1/2/3/4/5/6/7/8/9/10", "100%",
                              "车/马/炮/兵/相/仕/帅", "//////////", "%E", "%2F%2");
  CAPTURE(text);
  CHECK_FALSE(find_fen(text));
}

}  // namespace
}  // namespace qiguan::xiangqi
