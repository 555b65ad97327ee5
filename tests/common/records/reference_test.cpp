#include "tests/support/reference.hpp"

#include <catch2/catch.hpp>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "common/records/write.hpp"
#include "tests/common/records/reading.hpp"

namespace qiguan::records {
namespace {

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
    std::ostringstream bytes;
    bytes << std::ifstream(*folder / name, std::ios::binary).rdbuf();

    if (expected.contains("error")) {
      const std::string error = expected["error"];
      CHECK_THAT(only_error(bytes.str()), Catch::Contains(error.substr(0, error.find('(') + 1)));
      continue;
    }
    const std::vector<Entry> entries = read_all(bytes.str());
    REQUIRE(entries.size() == expected["games"].size());
    for (std::size_t index = 0; index < entries.size(); ++index) {
      REQUIRE(std::holds_alternative<Record>(entries[index]));
      CHECK(std::get<Record>(entries[index]).game == expected["game"].get<std::string>());
      check_reference_game(std::get<Record>(entries[index]), expected["games"][index]);
    }
  }
  CHECK(files > 0);
}

}  // namespace
}  // namespace qiguan::records
