#include <catch2/catch.hpp>

#include "tests/common/records/reading.hpp"

namespace qiguan::records {
namespace {

std::string field(const std::string& name, const std::string& value) {
  return "[DhtmlXQ_" + name + ']' + value + "[/DhtmlXQ_" + name + ']';
}

std::string wrapped(const std::string& fields) {
  return "[DhtmlXQ]" + fields + "[/DhtmlXQ]";
}

TEST_CASE("DhtmlXQ branches and comments come in any order") {
  CHECK(outline(wrapped(field("comment2_3", "deep") + field("move_2_3_1", "8988") +
                        field("comment0", "a||[b] &amp; c") + field("move_0_2_2", "72427967") +
                        field("movelist", "7747 7062\n7967") + field("comment2", "main") +
                        field("comment9", "late"))) ==
        "{a\n[b] & c} h2e2 h9g7 {main} (h7e7 h0g2 {deep} (i0i1)) h0g2 {late}");
}

TEST_CASE("DhtmlXQ's first move tells whose turn it is") {
  const std::string binit = "8899999949999999999999999999999901999999309999999999999999999999";
  const Record record = only_game(wrapped(field("binit", binit) + field("movelist", "0111")));
  CHECK(record.start == std::string(kChariotsBoard) + " b - - 0 1");
  CHECK(record.main_line() == std::vector<std::string>{"a8b8"});
}

TEST_CASE("DhtmlXQ is found in web pages, with wrong closing tags and repeated fields") {
  const std::string fields =
      "[DhtmlXQ_red]Ann[/DhtmlXQ_name]" + field("red", "") + field("result", "W") + field("movelist", "");
  const std::string moves = field("movelist", "7747");
  const std::vector<std::string> pages{"<p>[b]Game[/b]</p><div>" + wrapped(fields + moves + moves) + "</div>",
                                       "[DhtmlXQHTML]" + fields + moves + "[/DhtmlXQHTML]",
                                       "<iframe name='NoFile_[DhtmlXQiFrame]" + fields + moves + "'>",
                                       fields + moves,
                                       "<script>'" + moves + "'</script>" + wrapped(fields),
                                       wrapped(fields) + moves};
  for (const std::string& page : pages) {
    CAPTURE(page);
    const Record record = only_game(page);
    CHECK(record.tags == std::vector<Tag>{{"Red", "Ann"}, {"Result", "1-0"}});
    CHECK(record.main_line() == std::vector<std::string>{"h2e2"});
  }
}

TEST_CASE("a saved page has its moves in a script") {
  const std::string head = wrapped(field("red", "Ann") + field("movelist", ""));
  const std::string segments =
      "<script>var DhtmlXQ_movelist = '[0_1_0]77477062[/0_1_0][0_2_1]7242[/0_2_1]';</script>";
  CHECK(outline(head + segments) == "h2e2 h9g7 (h7e7)");
  CHECK(outline(segments + head + segments + head) == "h2e2 h9g7 (h7e7) | h2e2 h9g7 (h7e7)");
  CHECK(outline(head + segments + head + segments) == "h2e2 h9g7 (h7e7) | h2e2 h9g7 (h7e7)");
  CHECK(outline(wrapped(field("movelist", "77477062")) + segments) == "h2e2 h9g7 (h7e7)");
  for (const char* script :
       {"var DhtmlXQ_movelist=\"77477062\";",
        "var DhtmlXQ_movelist = ''+'[DhtmlXQ_move'+'list]7747'+'7062[/DhtmlXQ_move'+'list]';"}) {
    CAPTURE(script);
    CHECK(outline(head + script) == "h2e2 h9g7");
    CHECK(outline(script + head) == "h2e2 h9g7");
  }
  CHECK(outline(wrapped(field("movelist", "7747") + field("comment1", "[0_1_0]"))) == "h2e2 {[0_1_0]}");
}

TEST_CASE("moves beside the fields are warned of, unless they are the game's") {
  const std::string printed = "<p>1. 炮二平五 马8进7</p>";
  CHECK(warnings_of(wrapped(field("movelist", "77477062")) + printed).empty());
  CHECK_THAT(warnings_of(wrapped(field("red", "Ann")) + printed), Catch::Contains("炮二平五"));
}

TEST_CASE("a broken DhtmlXQ game is named, and the next is read") {
  const auto [fields, problem] = GENERATE(table<std::string, std::string>({
      {field("movelist", "7747706"), "ply 2 (Black, 706): a move is four digits"},
      {field("movelist", "77479062"), "leaves the board"},
      {field("movelist", "77477967"), "ply 2 (Black, h0g2)"},
      {field("move_2_1_1", "1747") + field("move_1_1_2", "7747"), "does not exist"},
      {field("movelist", "7747") + field("movelist", "1747"), "given twice"},
      {field("binit", "0919"), "binit is not 64 digits"},
      {field("binit", std::string(64, '0')), "two pieces on a9"},
  }));
  CHECK_THAT(outline(wrapped(field("title", "T") + fields) + wrapped(field("movelist", "2625"))),
             Catch::StartsWith("game 1 (T)") && Catch::Contains(problem) && Catch::EndsWith(" | c3c4"));
}

TEST_CASE("DhtmlXQ that is cut short is an error") {
  CHECK_THAT(only_error("[DhtmlXQ][DhtmlXQ_movelist]7747"),
             Catch::Contains("ends within the field movelist"));
  CHECK_THAT(only_error("[DhtmlXQ]" + field("movelist", "7747")), Catch::Contains("ends before [/DhtmlXQ]"));
}

}  // namespace
}  // namespace qiguan::records
