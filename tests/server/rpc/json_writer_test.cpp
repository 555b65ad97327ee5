#include "server/rpc/json_writer.hpp"

#include <limits>
#include <random>

#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "common/text/utf8.hpp"

namespace qiguan::rpc {

TEST_CASE("the writer's values read back as they were") {
  JsonWriter out;
  const std::optional<int> none;
  const std::optional<int> some = 7;
  const auto write_number = [&](int number) { out.field("n", number); };
  out.field("least", std::numeric_limits<std::int64_t>::min()).field("no", false).field("none", none);
  out.field("texts", std::vector<std::string>{"{", "[", ""}).field("empty", std::vector<int>{});
  out.field("object", [] {}).objects("objects", std::array{1, 2}, write_number);
  out.field("maybe", std::array{object_or_null(none, write_number), object_or_null(some, write_number)});
  CHECK(nlohmann::json::parse(out.finish()) == R"({"least":-9223372036854775808,"no":false,"none":null,
      "texts":["{","[",""],"empty":[],"object":{},"objects":[{"n":1},{"n":2}],"maybe":[null,{"n":7}]})"_json);
}

TEST_CASE("any text reads back as it was, and any bytes give valid JSON") {
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    std::string typed;
    std::string bytes;
    for (int i = 0; i < round % (round % 50 == 49 ? 997 : 20); ++i) {
      const char32_t code = random() % std::array{0x80, 0xD800, 0x110000}[random() % 3];
      if (code < 0xD800 || code > 0xDFFF) text::append_character(typed, code);
      bytes += static_cast<char>(random());
    }
    JsonWriter out;
    REQUIRE(nlohmann::json::parse(out.field("typed", typed).field("bytes", bytes).finish()).at("typed") ==
            typed);
  }
}

}  // namespace qiguan::rpc
