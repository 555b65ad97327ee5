#include "server/rpc/request_json.hpp"

#include <random>

#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

namespace qiguan::rpc {
namespace {

constexpr int kRequestDepth = 16;

void require_same_fields(const Fields& fields, const nlohmann::json& object) {
  for (const auto& member : object.items()) {
    const char* name = member.key().c_str();
    const nlohmann::json& value = member.value();
    REQUIRE(fields.has(name) == !value.is_null());
    if (value.is_string()) REQUIRE(fields.text(name) == value.get<std::string>());
    if (value.is_boolean()) REQUIRE(fields.flag(name) == value.get<bool>());
    if (value.is_number_integer()) REQUIRE(fields.integer(name, -1'000'000, 1'000'000) == value.get<int>());
    if (value.is_number_float()) REQUIRE_THROWS_AS(fields.integer(name, -1'000'000, 1'000'000), Refusal);
    if (value.is_object()) require_same_fields(fields.object(name), value);
  }
}

}  // namespace

TEST_CASE("a request's fields are found at their own level, and a bad one is named") {
  const RequestJson request(
      "\xEF\xBB\xBF"
      R"( {"a":{"n":1,"deep":[{"n":2}]},"n":3,"n":4,"t":["x","\u9a6c"],"i":[1,-2],
                                 "mixed":[1,[2]],"huge":18446744073709551615,"\u006eone":null} )",
      kRequestDepth);
  const Fields fields = request.fields();
  CHECK(fields.integer("n", 0, 9) == 4);
  CHECK(fields.object("a").integer("n", 0, 9) == 1);
  CHECK(fields.texts("t", 2) == std::vector<std::string>{"x", "马"});
  CHECK(fields.integers("i", 2, -2, 1) == std::vector<std::int64_t>{1, -2});
  CHECK_FALSE(fields.has("deep"));
  CHECK_FALSE(fields.has("none"));
  CHECK_THROWS_WITH(fields.object("a").text("t"), "a.t is missing.");
  CHECK_THROWS_WITH(fields.text("none"), "none must be a string.");
  CHECK_THROWS_WITH(fields.texts("t", 1), "t must be an array of at most 1 strings.");
  CHECK_THROWS_AS(fields.integers("i", 2, 0, 1), Refusal);
  CHECK_THROWS_AS(fields.integers("mixed", 9, 0, 9), Refusal);
  CHECK_THROWS_AS(fields.integer("huge", -1, 1), Refusal);
}

TEST_CASE("a request that outgrows its buffers reads back whole") {
  nlohmann::json object;
  for (int i = 0; i < 300; ++i) object["field " + std::to_string(i)] = std::string(i % 200, "a\n\""[i % 3]);
  require_same_fields(RequestJson(object.dump(), kRequestDepth).fields(), object);
}

TEST_CASE("a damaged request is read or refused just as by another parser") {
  const std::string sound =
      R"({"id":-12,"s":"a\n\u9a6c马","o":{"t":true,"l":[1,{"z":null}],"x":2.5},"f":false})";
  constexpr std::string_view kBytes = "{}[]\",:\\ .-01tu\t\x01\xE9\xA9";
  std::mt19937 random(1);
  int refused = 0;
  for (int round = 0; round < 3000; ++round) {
    std::string frame = sound;
    const std::size_t at = random() % frame.size();
    const std::size_t removed = random() % 3;
    frame.replace(at, removed, 1, kBytes[random() % kBytes.size()]);
    CAPTURE(frame);
    const auto expected = nlohmann::json::parse(frame, nullptr, false);
    if (expected.is_object()) {
      require_same_fields(RequestJson(frame, kRequestDepth).fields(), expected);
    } else {
      REQUIRE_THROWS_AS(RequestJson(frame, kRequestDepth), Refusal);
      ++refused;
    }
  }
  CHECK(refused > 1000);
  CHECK(refused < 2900);
}

}  // namespace qiguan::rpc
