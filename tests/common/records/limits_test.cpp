#include "common/records/limits.hpp"

#include <array>
#include <catch2/catch.hpp>

#include "common/records/write.hpp"
#include "tests/common/records/reading.hpp"
#include "tests/common/text/encoded.hpp"

namespace qiguan::records {
namespace {

using testing::repeated;

// Each variation replaces the second move of the one around it.
std::string nested_variations(std::size_t depth) {
  constexpr std::array<std::string_view, 4> kShuffle{"a0a1 ", "a9a8 ", "a1a0 ", "a8a9 "};
  std::string text = "a0a1 a9a8 ";
  for (std::size_t level = 1; level <= depth; ++level)
    text.append("(").append(kShuffle.at(level % 4)).append(kShuffle.at((level + 1) % 4));
  return text + std::string(depth, ')');
}

TEST_CASE("variations nest up to the limit in every format, and no further") {
  const Record deepest = only_game(nested_variations(kMaxNesting));
  for (const Format format : formats_for(kXiangqi)) CHECK((only_game(write(deepest, format)) == deepest));
  CHECK_THAT(only_error(nested_variations(kMaxNesting + 1)), Catch::Contains("nest more than 1000 deep"));
  CHECK_THAT(only_error("h2e2 " + std::string(100'000, '(')), Catch::Contains("nest more than"));
  CHECK_THAT(only_error("(;C[]" + repeated("(;", 100'000)), Catch::Contains("nest more than"));
}

TEST_CASE("a line as long as the limit is read, written and compared without recursion") {
  const std::string moves = repeated("a0a1 a9a8 a1a0 a8a9\n", kMaxMoves / 4);
  const Record longest = only_game(moves);
  CHECK((only_game(write(longest, Format::json)) == longest));
  CHECK_THAT(only_error(moves + "a0a1"), Catch::Contains("more than 250000 moves"));
}

TEST_CASE("a game with too much text or too many tags does not hide the next") {
  const std::string filler = repeated(std::string(1023, 'x') + '\n', kMaxGameBytes / 1024 + 1);
  const auto too_long = Catch::Contains("longer than 16 MiB");
  CHECK_THAT(outline("[Event \"a\"]\n{" + filler + "} h2e2\n[Event \"b\"]\nc3c4"),
             too_long && Catch::EndsWith(" | c3c4"));
  CHECK_THAT(outline("(;C[" + filler + "])(;B[hh])"), too_long && Catch::EndsWith(" | h8"));

  std::string tags;
  for (std::size_t count = 0; count <= kMaxTags; ++count) tags += "[T" + std::to_string(count) + " \"x\"]\n";
  CHECK_THAT(outline(tags + "h2e2\n[Event \"b\"]\nc3c4"),
             Catch::Contains("more than 256 tags") && Catch::EndsWith(" | c3c4"));
}

TEST_CASE("games are handed over long before the file has been read") {
  const std::string game = GENERATE(
      as<std::string>(), "[Event \"盃\"]\n1. 炮二平五 {padding}\n", "(;C[盃 padding];B[hh])",
      "[DhtmlXQ][DhtmlXQ_title]盃 padding[/DhtmlXQ_title][DhtmlXQ_movelist]7747[/DhtmlXQ_movelist][/DhtmlXQ]",
      R"({"game":"gomoku","games":[{"moves":["h8"],"comments":{"0":"盃 padding"}}]})");
  std::string padded = game;
  padded.insert(padded.find("padding"), repeated("the rest ", 1000));
  const std::string file = testing::encoded(repeated(padded, 400), "GBK");
  std::size_t given = 0;
  Reader reader(testing::trickle(file, 1000, given));
  std::size_t games = 0;
  while (const std::optional<Entry> entry = reader.next()) {
    REQUIRE(std::holds_alternative<Record>(*entry));
    // Detecting the format looks a mebibyte ahead.
    REQUIRE(given < ++games * padded.size() + 1'200'000);
  }
  CHECK(games == 400);
}

}  // namespace
}  // namespace qiguan::records
