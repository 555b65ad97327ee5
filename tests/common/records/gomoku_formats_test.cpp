#include <catch2/catch.hpp>

#include "tests/common/records/reading.hpp"

namespace qiguan::records {
namespace {

TEST_CASE("SGF gives its tree, with rows counted from the top") {
  CHECK(outline("(;GM[4]SZ[15]C[start];C[a \\] b\\\nc]B[hh];W[ig](;B[aa];)(;C[first];B[oo]))\n(;B[hh])") ==
        "{start} h8 {a ] bc} i9 a15 (o1 {first}) | h8");
}

TEST_CASE("SGF is read as careless programs write it") {
  const char* text = GENERATE("(;GM[1];B[hh];W[ig])", "(;GM[5]CA[gb2312]B[hh]W[ig])",
                              "My game (a short one)\n( ;\nB [hh] ; W[ig]\n;)\nThe end",
                              "(;gm[4];b[HH];w[ig])", "(;GaMe[4];Black[hh](;White[ig]))");
  CHECK(outline(text) == "h8 i9");
  CHECK(outline("(;C[of the game]B[hh]C[of the move]W[ig])") == "{of the game} h8 {of the move} i9");
}

TEST_CASE("SGF properties become the tags that xiangqi uses") {
  const Record record =
      only_game("(;PB[Ann]PW[Bo]EV[Cup]DT[2020-01-02]RU[renju]RE[W+R];B[hh]LB[ih:直][ig:斜])");
  CHECK(record.tags == std::vector<Tag>{{"Black", "Ann"},
                                        {"White", "Bo"},
                                        {"Event", "Cup"},
                                        {"Date", "2020-01-02"},
                                        {"Rule", "renju"},
                                        {"Result", "0-1"},
                                        {"Termination", "resignation"}});
  CHECK(record.marks(1) == std::vector<Tag>{{"LB", "ih:直"}, {"LB", "ig:斜"}});
  CHECK(only_game("(;RE[0])").tag("Result") == "1/2-1/2");
}

TEST_CASE("placed stones make the start position, and the first move its side") {
  const Record record = only_game("(;AB[aa:ba][ca];AW[oo]AE[ca];W[hh])");
  CHECK(record.start == "xx13/15/15/15/15/15/15/15/15/15/15/15/15/15/14o o");
  CHECK(record.main_line() == std::vector<std::string>{"h8"});
}

TEST_CASE("an SGF game is kept up to its first pass, with a warning") {
  const std::string pass = GENERATE(as<std::string>(), "W[]", "W[tt]");
  const std::string text = "(;GM[4];B[hh];W[ig];B[aa];" + pass + ";B[oo];W[];B[])";
  CHECK(outline(text) == "h8 i9 a15");
  CHECK(only_game(text).warnings.size() == 1);
  CHECK_THAT(warnings_of(text),
             Catch::Contains("the game is cut at ply 4 (White, " + pass + "): a record cannot hold a pass"));
}

TEST_CASE("a broken SGF game is named, and the next is read") {
  const auto [rest, problem] = GENERATE(table<std::string, std::string>({
      {";B[hh];W[hh])", "ply 2 (White, h8): the point already has a stone"},
      {"AW[hh];B[hh])", "already has a stone"},
      {";B[hh];B[ii])", "ply 2 (White, B[ii]): this move is out of turn"},
      {";B[hp])", "no point of the 15x15 board"},
      {"SZ[19];B[hh])", "size is 19"},
      {"GM[7])", "not gomoku"},
      {";B[hh];AW[aa])", "placed or removed after ply 1"},
      {";B[hh];W)", "W has no value"},
      {";B[hh];[ig])", "a property was expected"},
      {";B[hh](;W[ig])", "a \")\" is missing"},
      {";B[hh]);W[ig])", "moves follow"},
  }));
  CHECK_THAT(outline("(;PB[A]PW[B]" + rest + "\n(;GM[4];B[aa])"),
             Catch::StartsWith("game 1 (A - B)") && Catch::Contains(problem) && Catch::EndsWith(" | a15"));
  CHECK_THAT(only_error("(;B[hh];W[i"), Catch::Contains("ends within the property W"));
}

TEST_CASE("psq counts from the top left, and ends at the engines' names") {
  const std::string game =
      "Piskvorky 15x15, 11:11, 0\r\n8,8,120\r\n\r\n1, "
      "1\r\n15,15,0\r\none.exe\r\ntwo.exe\r\n-1\r\n1,Standard\r\n";
  CHECK(outline(game + game) == "h8 a15 o1 | h8 a15 o1");
  CHECK(only_game(game).tags == std::vector<Tag>{{"Player1", "one.exe"}, {"Player2", "two.exe"}});
}

TEST_CASE("broken psq names the cause") {
  const std::string start = "Piskvorky 15x15, 11:11, 0\n8,8,0\n";
  CHECK_THAT(only_error("Piskvorky 20x20, 11:11, 0\n8,8,0"), Catch::Contains("size is 20x20"));
  CHECK_THAT(only_error(start + "16,1,0"), Catch::Contains("line 3: ply 2 (White, 16,1,0)"));
  CHECK_THAT(only_error(start + "8,8,0"), Catch::Contains("already has a stone"));
  CHECK_THAT(only_error(start + "9,"), Catch::Contains("ply 2 (White, 9,)"));
  CHECK_THAT(only_error(start + "9;9\n7,7,0"), Catch::Contains("more moves follow"));
}

}  // namespace
}  // namespace qiguan::records
