#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "common/records/write.hpp"
#include "tests/common/records/reading.hpp"

namespace qiguan::records {
namespace {

TEST_CASE("JSON has main lines, with everything else beside them") {
  FileWriter writer(Format::json);
  std::string file = writer.add(only_game("(;PB[Ann];B[hh]C[good](;W[ig])(;W[ih]C[other];B[aa]))"));
  file += writer.add(only_game("(;B[aa])"));
  file += writer.finish();
  const auto json = nlohmann::json::parse(file);
  CHECK(json == nlohmann::json::parse(R"({"game": "gomoku", "games": [
      {"fen": null, "moves": ["h8", "i9"], "comments": {"1": "good"}, "tags": {"Black": "Ann"},
       "variations": [{"parent": 0, "ply": 1, "moves": ["i8", "a15"], "comments": {"2": "other"}}]},
      {"fen": null, "moves": ["a15"], "comments": {}, "tags": {}, "variations": []}]})"));
  CHECK(outline(json.dump(2) + file) ==
        "h8 {good} i9 (i8 {other} a15) | a15 | h8 {good} i9 (i8 {other} a15) | a15");
}

TEST_CASE("JSON may name its game after the games") {
  CHECK(outline(R"({"games":[{"fen":null,"moves":["h8"]},{"moves":["h10"]}],"game":"gomoku"})") ==
        "h8 | h10");
  CHECK(outline(R"({"games":[{"moves":["h2e2"]}],"game":"xiangqi"})") == "h2e2");
}

TEST_CASE("a broken JSON game is named, and the next is read") {
  const auto [game, problem] = GENERATE(table<std::string, std::string>({
      {R"({"moves":["h2e2","h2e2"]})", "ply 2 (Black, h2e2)"},
      {R"({"moves":[7]})", "other than text"},
      {R"({"moves":"h2e2"})", "wrong type"},
      {R"({"fen":null})", "\"moves\" is missing"},
      {R"({"moves":[],"comments":{"3":"x"}})", "for ply 3"},
      {R"({"moves":[],"variations":[{"parent":1,"ply":0,"moves":[]}]})", "does not exist"},
      {R"({"moves":[,]})", "not a well-formed JSON object"},
      {std::string(5000, '[') + std::string(5000, ']'), "nests too deeply"},
  }));
  CHECK_THAT(outline(R"({"note":["}"],"game":"xiangqi","games":[)" + game + R"(,{"moves":["c3c4"]}]})"),
             Catch::StartsWith("game 1") && Catch::Contains(problem) && Catch::EndsWith(" | c3c4"));
}

TEST_CASE("JSON that is cut short or of another game says so") {
  CHECK_THAT(outline(R"({"game":"xiangqi","games":[{"moves":["c3c4"]},{"mo)"),
             Catch::StartsWith("c3c4 | game 2") && Catch::Contains("cut short"));
  CHECK_THAT(only_error(R"({"game":"go","games":[{}]})"),
             Catch::Contains("must be \"xiangqi\", \"gomoku\" or \"jieqi\""));
}

}  // namespace
}  // namespace qiguan::records
