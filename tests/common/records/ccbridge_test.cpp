#include <catch2/catch.hpp>

#include "common/records/ccbridge/readers.hpp"
#include "common/records/limits.hpp"
#include "common/text/strings.hpp"
#include "common/xiangqi/fen.hpp"
#include "tests/common/records/reading.hpp"
#include "tests/common/text/encoded.hpp"

namespace qiguan::records {
namespace {

constexpr char kLastNode = 1;
constexpr char kSiblingFollows = 2;

std::string cbr_node(std::string_view move, char flags = 0, const std::string& comment = "") {
  const auto point = [&](std::size_t at) {
    return static_cast<char>(9 * ('9' - move[at + 1]) + move[at] - 'a');
  };
  std::string node{static_cast<char>(flags | (comment.empty() ? 0 : 4)), 0, point(0), point(2)};
  if (comment.empty()) return node;
  const std::string text = testing::encoded(comment, "UTF-16LE");
  return node + std::string{static_cast<char>(text.size()), 0, 0, 0} + text;
}

std::string cbr_of(const std::string& nodes, std::string_view fen = xiangqi::kStandardFen) {
  std::string bytes = std::string(kCbrSignature) + std::string(2214 - kCbrSignature.size(), '\0');
  bytes[19] = 2;
  std::size_t at = 2120;
  for (const char symbol : fen.substr(0, fen.find(' '))) {
    if (text::is_digit(symbol)) at += symbol - '0';
    const std::size_t piece = std::string_view("RNBAKCPrnbakcp").find(symbol);
    if (piece != std::string_view::npos) bytes[at++] = static_cast<char>(0x11 + piece / 7 * 0x10 + piece % 7);
  }
  return bytes + cbr_node("a9a9", nodes.empty() ? kLastNode : 0, "序") + nodes;
}

std::string cbl_of(const std::vector<std::string>& records, std::size_t index_bytes) {
  std::string bytes = std::string(kCblSignature) + std::string(index_bytes, '\0');
  for (const std::string& record : records)
    bytes += record + std::string(4095 - (record.size() - 1) % 4096, 'x');
  return bytes;
}

std::string cbf_of(const std::string& moves, const std::string& head = "") {
  return "<?xml version=\"1.0\"?>\n<ChineseChessRecord Version=\"1.0\">\n<Head>" + head +
         "</Head>\n<MoveList>\n<Move value=\"00-00\" />\n" + moves + "</MoveList></ChineseChessRecord>\n";
}

TEST_CASE("a CCBridge record has tags, comments and variations") {
  std::string bytes =
      cbr_of(cbr_node("h2e2", kSiblingFollows, "中炮") + cbr_node("h9g7", kLastNode | kSiblingFollows) +
             cbr_node("h7e7", kLastNode) + cbr_node("c3c4", kLastNode));
  const std::string red = testing::encoded("一丁", "UTF-16LE") + std::string(2, '\0') + "leftovers";
  bytes.replace(1076, red.size(), red);
  bytes[2076] = 2;
  CHECK(outline(bytes) == "{序} h2e2 {中炮} (c3c4) h9g7 (h7e7)");
  CHECK(only_game(bytes).tags == std::vector<Tag>{{"Red", "一丁"}, {"Result", "0-1"}});
}

TEST_CASE("a CCBridge record can start with Black") {
  const std::string start = std::string(kChariotsBoard) + " b - - 0 1";
  CHECK(only_game(cbr_of(cbr_node("a8b8", kLastNode), kChariotsBoard)).start == start);
  std::string no_moves = cbr_of("", kChariotsBoard);
  no_moves[GENERATE(2112, 2116)] = 2;
  CHECK(only_game(no_moves).start == start);
}

TEST_CASE("a CCBridge library gives its records, without its headings") {
  const std::string shuffle = cbr_node("h0g2") + cbr_node("h9g7") + cbr_node("g2h0") + cbr_node("g7h9");
  const std::string bytes =
      cbl_of({cbr_of("", ""), cbr_of(testing::repeated(shuffle, 200) + cbr_node("h2e2", kLastNode)),
              cbr_of(cbr_node("e5e4", kLastNode)), cbr_of(cbr_node("c3c4", kLastNode))},
             GENERATE(101'936, 4064, 4056));
  CHECK_THAT(outline(bytes), Catch::StartsWith("{序} h0g2 h9g7") &&
                                 Catch::Contains("g7h9 h2e2 | game 2: ply 1") &&
                                 Catch::EndsWith("| {序} c3c4"));
  CHECK_THAT(only_error(cbl_of({}, 5000)), Catch::StartsWith("no game found"));
}

TEST_CASE("a damaged CCBridge record is refused with the cause") {
  const std::string bytes = cbr_of(cbr_node("h2e2") + cbr_node("h9g7", kLastNode, "好"));
  CHECK_THAT(only_error(bytes.substr(0, 2000)), Catch::Contains("cut short within its CCBridge header"));
  CHECK_THAT(only_error(bytes.substr(0, bytes.size() - 1)), Catch::Contains("cut short after ply 1"));
  CHECK_THAT(only_error(std::string(bytes).replace(2120, 1, "\x38")), Catch::Contains("unknown piece on a9"));
  CHECK_THAT(only_error(bytes + std::string(kMaxGameBytes, '\0')), Catch::Contains("longer than 16 MiB"));
}

TEST_CASE("CCBridge's XML is read in any encoding") {
  const std::string xml =
      cbf_of("<Move value=\"77-47\"><![CDATA[当头炮 <好>]]></Move><Move value=\"70-62\" end=\"1\" />",
             "<Name>甲 &amp; 乙的对局</Name><RecordResult>1</RecordResult><Red />");
  const std::string bytes = testing::encoded(xml, GENERATE("UTF-8", "GBK", "UTF-16"));
  CHECK(outline(bytes) == "h2e2 {当头炮 <好>} h9g7");
  CHECK(only_game(bytes).tags == std::vector<Tag>{{"Title", "甲 & 乙的对局"}, {"Result", "1-0"}});
  CHECK(only_game(cbf_of("<Move value=\"01-11\"/>", "<FEN>" + std::string(kChariotsBoard) + " b</FEN>"))
            .main_line() == std::vector<std::string>{"a8b8"});
}

TEST_CASE("moves after the end of the XML's main line get a warning") {
  const Record record = only_game(cbf_of("<Move value=\"77-47\" end=\"1\"/>\n<Move value=\"17-47\"/>"));
  CHECK(record.move_count() == 1);
  REQUIRE(record.warnings.size() == 1);
  CHECK(record.warnings[0].message == "line 7: the moves after the end of the main line are not read");
}

TEST_CASE("a broken game of XML names its line, and spares the next") {
  const std::string good = cbf_of("<Move value=\"77-47\"/>");
  CHECK_THAT(outline(cbf_of("<Move value=\"77-47\"/>\n<Move value=\"99-99\"/>") + good),
             Catch::StartsWith("game 1, line 7: ply 2 (Black, 99-99)") && Catch::EndsWith("| h2e2"));
  CHECK_THAT(outline(good.substr(0, good.find("</MoveList>")) + good),
             Catch::Contains("the XML is malformed") && Catch::EndsWith("| h2e2"));
  CHECK(outline(cbf_of(std::string(kMaxCbfBytes, ' ')) + good) ==
        "game 1, line 6: the game is longer than 4 MiB | h2e2");
}

TEST_CASE("formats that are not read are named") {
  using namespace std::string_literals;
  const auto [bytes, name] = GENERATE(table<std::string, std::string>({
      {"CCBridge\x15\0\0\0x\x9C h2e2"s, "an older version of CCBridge"},
      {"\xFFRenLib\xFF\x03\x04\xFF\xFF\x78\0"s, "RenLib"},
      {"1 2 25 1 1 2 7 2 4 0 1 0 7 1 0 9 7 7 6 0 2 0 "s, "CHE"},
      {"\4site\12"
       "2008-01-02\3a-b\0\0\0\0\0\0\0\0\0\5"
       "7C-4C\4Ends"s,
       "MXQ"},
      {"\1\0\0\7\4\7\7\2\0\0\7\6\0\2"s, "CCM"},
      {"7z\xBC\xAF\x27\x1C"s, "7z"},
      {"\x1F\x8B\x08\0"s, "gzip"},
  }));
  CHECK_THAT(only_error(bytes), Catch::StartsWith("the file's format is " + name));
  CHECK(only_game("CCBridge export\n1. h2e2").move_count() == 1);
}

}  // namespace
}  // namespace qiguan::records
