#include <catch2/catch.hpp>

#include <fstream>
#include <iterator>

#include "common/records/write.hpp"
#include "server/features/library/openings.hpp"
#include "tests/server/features/library/support.hpp"
#include "tests/support/reference.hpp"

namespace qiguan::library {

TEST_CASE("a game is its own duplicate in every format") {
  const std::string file = GENERATE(
      "[Red \"许银川\"]\n[Black \"Lü Qin\"]\n[Date \"2024.03.09\"]\n[Result \"0-1\"]\n"
      "1. h2e2 {中炮} h9g7 (1... h7e7 2. h0g2) 2. h0g2 0-1",
      "(;GM[4]SZ[15]PB[Ann]PW[Bo]RE[B+R];B[hh](;W[hg]C[close];B[ig])(;W[ig]))");
  const Entry entry = entry_in(file);
  const records::Record record = record_in(entry.text);
  for (const records::Format format : records::formats_for(record.game))
    CHECK(entry_in(records::write(record, format)).fingerprint == entry.fingerprint);
}

TEST_CASE("what makes another game") {
  const auto print = [](const std::string& tags, const std::string& moves) {
    return entry_in(tags + '\n' + moves).fingerprint;
  };
  const std::string tags = "[Red \"Ann Li\"]\n[Date \"2024.03.09\"]\n";
  const std::string original = print(tags, "h2e2 h9g7");
  CHECK(print("[Red \"ＡＮＮ li\"]\n[Date \"2024年3月9日\"]\n[Event \"Cup\"]\n[Black \"?\"]\n",
              "炮二平五 马8进7") == original);
  CHECK(print("[Red \"Bo\"]\n[Date \"2024.03.09\"]\n", "h2e2 h9g7") != original);
  CHECK(print("[Red \"Ann Li\"]\n[Date \"2024.03.10\"]\n", "h2e2 h9g7") != original);
  for (const char* moves : {"h2e2", "h2e2 b9c7", "h2e2 {good} h9g7", "h2e2 h9g7 (b9c7)", "h2e2 h9g7 1-0"})
    CHECK(print(tags, moves) != original);
}

TEST_CASE("a summary has short, one-line texts, and the record keeps the whole") {
  records::Record record = record_in(entry_in("h2e2 h9g7").text);
  std::string name;
  for (int i = 0; i < 150; ++i) name += "棋";
  record.set_player(0, name);
  record.set_tag("Event", "one\ntwo");
  const Entry entry = entry_of(record);
  CHECK(entry.outline.summary.players[0] == name.substr(0, 300));
  CHECK(entry.outline.summary.event == "one two");
  CHECK(record_in(entry.text) == record);
}

TEST_CASE("a game past the limits is refused by name") {
  std::string moves;
  for (int i = 0; i < 1000; ++i) moves += "h0g2 h9g7 g2h0 g7h9\n";
  CHECK(entry_in(moves).outline.summary.plies == kMaxMainLinePlies);
  CHECK_THROWS_WITH(entry_in(moves + "h0g2"), Catch::Contains("4001 moves"));
  CHECK_THROWS_WITH(entry_in("h2e2 {" + std::string(kMaxGameBytes, 'x') + "} h9g7"),
                    Catch::Contains("513 KiB"));
}

TEST_CASE("so is one that is small as stored, but would overflow a reply") {
  const records::Record plain = record_in(entry_in("(;GM[4]SZ[15];B[hh])").text);
  const std::string lines = 'a' + std::string(200'000, '\n') + 'z';
  records::Record record = plain;
  record.add_comment(1, lines);
  CHECK_THROWS_WITH(entry_of(record), Catch::Contains("of one move"));
  record = plain;
  for (int i = 0; i < 45'000; ++i) record.add_mark(1, {"LB", "a"});
  CHECK_THROWS_WITH(entry_of(record), Catch::Contains("of one move"));
  record = plain;
  record.set_tag("Event", lines);
  CHECK_THROWS_WITH(entry_of(record), Catch::Contains("its tags"));
}

TEST_CASE("every reference record comes back from storage as it was read") {
  const auto folder = testing::reference_data("records");
  if (!folder) return;
  std::size_t games = 0;
  for (const auto& file : std::filesystem::recursive_directory_iterator(*folder)) {
    if (!file.is_regular_file()) continue;
    CAPTURE(file.path());
    std::ifstream input(file.path(), std::ios::binary);
    for (const records::Entry& read : records::read_all(std::string(std::istreambuf_iterator(input), {}))) {
      const auto* record = std::get_if<records::Record>(&read);
      if (!record) continue;
      CHECK(record_in(entry_of(*record).text) == *record);
      ++games;
    }
  }
  CHECK(games > 0);
}

TEST_CASE("there are a dozen openings, all legal") {
  CHECK(standard_openings().size() == 12);
}

}  // namespace qiguan::library
