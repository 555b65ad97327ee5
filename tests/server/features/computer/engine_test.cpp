#include <catch2/catch.hpp>

#include "tests/server/features/computer/support.hpp"

namespace qiguan::computer {
namespace {

ExternalEngine engine_with(const std::string& fault) {
  return {QIGUAN_FAULTY_ENGINE, {{"Fault", fault}}, kMinuteMs};
}

}  // namespace

TEST_CASE("an external engine's line is kept as far as it is legal") {
  const Evaluation found = Engine(engine_with("none")).answer(question_after(), nullptr);
  CHECK(found == Evaluation{123, std::nullopt, {"a0a1", "a9a8"}, {"车九进一", "车1进1"}, 7, "Faulty"});
}

TEST_CASE("an external engine's bounds are not taken for scores") {
  const Evaluation found = Engine(engine_with("bounds")).answer(question_after(), nullptr);
  CHECK(found.score == 123);
  CHECK(found.depth == 7);
  CHECK(Engine(engine_with("only-bounds")).answer(question_after(), nullptr).engine == "qiguan");
}

TEST_CASE("an external engine is sent a FEN that it can read") {
  Question question = question_after();
  question.situation.start =
      GENERATE("4k4/9/9/9/9/9/9/9/9/R2K5 w - - 0 200000", "4k4/9/9/9/9/9/9/9/9/R2K5 r");
  CHECK(Engine(engine_with("strict")).answer(question, nullptr).engine == "Faulty");
}

TEST_CASE("an external engine's own words come with its failure") {
  UciEngine engine(engine_with("complain"));
  CHECK_THROWS_WITH(engine.search(question_after().situation, {}, 1, nullptr),
                    "it has exited; it said: ERROR: no network file 找不到 [0m");
  CHECK(UciEngine({QIGUAN_FAULTY_ENGINE, {{"Hsah", "1"}}}).remarks() == "; it said: No such option: Hsah");
}

TEST_CASE("an external engine plays only level 8, and not the opening") {
  Engine engine(engine_with("none"));
  const std::vector<std::string> opening{"h2e2", "h7e7", "h0g2", "h9g7"};
  CHECK(engine.answer(question_after({}, 1, 8), nullptr).engine == "qiguan");
  CHECK(engine.answer(question_after(opening, 1, 7), nullptr).engine == "qiguan");
  CHECK(engine.answer(question_after(opening, 1, 8), nullptr).engine == "Faulty");
}

TEST_CASE("the built-in engine stands in for one that fails") {
  ExternalEngine external = GENERATE(engine_with("crash"), engine_with("illegal"), engine_with("nonsense"),
                                     engine_with("hang"), engine_with("chatter"), engine_with("endless"),
                                     ExternalEngine{"true"}, ExternalEngine{"cat"}, ExternalEngine{"/"});
  CAPTURE(external.program, external.options.empty() ? "" : external.options[0].second);
  external.patience_ms = 200;
  const Evaluation found = Engine(external).answer(question_after(), nullptr);
  CHECK(found.engine == "qiguan");
  CHECK(!found.line.empty());
}

TEST_CASE("an external engine that failed is started again after its rest") {
  ExternalEngine external = engine_with("none");
  external.rest_ms = GENERATE(0, kHourMs);
  Engine engine(external);
  CHECK(engine.answer(question_after({"h2e2"}), nullptr).engine == "qiguan");  // it moves for the wrong side
  CHECK(engine.answer(question_after(), nullptr).engine == (external.rest_ms == 0 ? "Faulty" : "qiguan"));
}

TEST_CASE("an external engine's perpetual check is not played, and is no failure") {
  Engine engine(engine_with("repeat"));
  Question question = question_after({"a1a9", "e9e8", "a9a8", "e8e9", "a8a9", "e9e8", "a9a8", "e8e9"}, 1, 8);
  question.situation.start = "4k4/9/9/9/9/9/9/9/R8/3K5 w - - 0 1";
  question.situation.rule = GENERATE("wxf", "wxf-refuse");
  CHECK(engine.answer(question, nullptr).line.at(0) != "a8a9");
  question.situation.moves = {"a1a8", "e9f9"};
  CHECK(engine.answer(question, nullptr).engine == "Faulty");
}

TEST_CASE("an external engine's options are read as people type them") {
  CHECK(parse_uci_options(" Hash = 64, Skill Level=10,,EvalFile=/a=b ") ==
        UciOptions{{"Hash", "64"}, {"Skill Level", "10"}, {"EvalFile", "/a=b"}});
  for (const char* bad : {"Hash", "=64", "Hash=64\nquit"})
    CHECK_THROWS_WITH(parse_uci_options(bad), Catch::Contains("NAME=VALUE"));
}

}  // namespace qiguan::computer
