#include "tests/support/reference.hpp"

#include <algorithm>
#include <catch2/catch.hpp>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "common/records/write.hpp"
#include "common/xiangqi/fen.hpp"
#include "tests/common/records/reading.hpp"

namespace qiguan::records {
namespace {

std::string contents_of(const std::filesystem::path& file) {
  std::ostringstream bytes;
  bytes << std::ifstream(file, std::ios::binary).rdbuf();
  return bytes.str();
}

void check_reference_game(const Record& record, const nlohmann::json& expected) {
  const nlohmann::json written = nlohmann::json::parse(write(record, Format::json))["games"][0];
  CHECK(written["fen"] == expected["fen"]);
  CHECK(written["moves"] == expected["moves"]);
  for (const Format format : formats_for(record.game)) {
    CAPTURE(name_of(format));
    CHECK((only_game(write(record, format)) == record));
  }
}

TEST_CASE("real files read as other programs read them, and survive every format") {
  const auto folder = testing::reference_data("records");
  if (!folder) return;
  std::ifstream expectations(*folder / "expected.jsonl");
  int files = 0;
  for (std::string line; std::getline(expectations, line); ++files) {
    const nlohmann::json expected = nlohmann::json::parse(line);
    const std::string name = expected["file"];
    CAPTURE(name);
    const std::string bytes = contents_of(*folder / name);

    if (expected.contains("error")) {
      const std::string error = expected["error"];
      CHECK_THAT(only_error(bytes), Catch::Contains(error.substr(0, error.find('(') + 1)));
      continue;
    }
    const std::vector<Entry> entries = read_all(bytes);
    REQUIRE(entries.size() == expected["games"].size());
    for (std::size_t index = 0; index < entries.size(); ++index) {
      REQUIRE(std::holds_alternative<Record>(entries[index]));
      CHECK(std::get<Record>(entries[index]).game == expected["game"].get<std::string>());
      check_reference_game(std::get<Record>(entries[index]), expected["games"][index]);
    }
  }
  CHECK(files > 0);
}

TEST_CASE("the forms that people reported are read as they were meant") {
  const auto folder = testing::reference_data("records/reported");
  if (!folder) return;
  std::ifstream expectations(*folder / "expected.jsonl");
  int files = 0;
  for (std::string line; std::getline(expectations, line);) {
    const nlohmann::json expected = nlohmann::json::parse(line);
    if (!expected.contains("games")) continue;  // a word list
    ++files;
    const std::string name = expected["file"];
    CAPTURE(name);
    const std::vector<Entry> entries = read_all(contents_of(*folder / name));
    CHECK(entries.size() == expected["games"].size());
    for (std::size_t index = 0; index < std::min(entries.size(), expected["games"].size()); ++index) {
      if (const auto* broken = std::get_if<Broken>(&entries[index])) {
        FAIL_CHECK(broken->message);
        continue;
      }
      const auto& record = std::get<Record>(entries[index]);
      nlohmann::json game = expected["games"][index];
      game.emplace("fen", xiangqi::kStandardFen);
      CHECK(record.game == expected["game"].get<std::string>());
      check_reference_game(record, game);
      for (const auto& tag : game["tags"].items())
        CHECK(record.tag(tag.key()) == tag.value().get<std::string>());
      CHECK(record.warnings.size() == (name.starts_with("bad-branch") ? 1 : 0));
    }
  }
  CHECK(files > 0);
}

}  // namespace
}  // namespace qiguan::records
