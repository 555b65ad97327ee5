#include <catch2/catch.hpp>
#include <sstream>

#include "server/engine/console.hpp"
#include "server/engine/gomocup.hpp"
#include "server/engine/uci.hpp"
#include "server/engine/uci_parse.hpp"
#include "tests/common/bots/support.hpp"

namespace qiguan::engine {

using namespace testing;
using Catch::Contains;
using Catch::EndsWith;
using Catch::Matches;
using Catch::StartsWith;

namespace {

std::string answer(void (*speak)(std::istream&, std::ostream&), const std::string& input) {
  std::istringstream in(input);
  std::ostringstream out;
  speak(in, out);
  return out.str();
}

std::string uci(const std::string& input) {
  return answer(speak_uci, input);
}

Texts gomocup(const std::string& input) {
  return split(answer(speak_gomocup, "INFO max_node 2000\nINFO timeout_turn 600000\n" + input), '\n');
}

const std::string kMateInOne = "position fen 4k4/R8/9/9/9/9/p8/9/1R7/3K5 w - - 0 1\n";

}  // namespace

TEST_CASE("UCI and UCCI each get their own words") {
  CHECK_THAT(uci("uci\nisready\nquit\n"), StartsWith("id name qiguan") && EndsWith("uciok\nreadyok\n"));
  CHECK_THAT(uci("ucci\nsetoption hashsize 1\nquit\n"), EndsWith("ucciok\nbye\n"));
  CHECK_THAT(uci(kMateInOne + "go depth 3\n"), Contains("score mate 1 ") && Contains("\nbestmove "));
  CHECK_THAT(uci("ucci\n" + kMateInOne + "go depth 3\n"), Contains("score 29999 "));
  const std::string mated = "position fen 1R2k4/R8/9/9/9/9/p8/9/9/3K5 b\ngo depth 3\n";
  CHECK_THAT(uci(mated), EndsWith("bestmove (none)\n"));
  CHECK_THAT(uci("ucci\n" + mated), EndsWith("nobestmove\n"));
}

TEST_CASE("a search without end still answers isready, and gives its move on stop, quit or end of input") {
  const std::string go = GENERATE("go infinite", "go", "go depth infinite", "go ponder wtime 1 btime 1");
  const std::string ending = GENERATE("stop\n", "quit\n", "");
  const Texts lines = split(uci(go + "\nisready\n" + ending), '\n');
  CHECK(std::ranges::count(lines, "readyok") == 1);
  CHECK_THAT(lines.back(), Matches("bestmove [a-i][0-3][a-i][0-9].*"));
}

TEST_CASE("stop ends a long search, and ponderhit lets a finished one answer") {
  CHECK_THAT(uci("go depth 64\nstop\nisready\n"), Contains("\nbestmove ") && EndsWith("readyok\n"));
  CHECK_THAT(uci("go ponder depth 4\nponderhit\n"), Contains("info depth 4 ") && Contains("\nbestmove "));
}

TEST_CASE("searchmoves and banmoves narrow the choice") {
  CHECK_THAT(uci("go searchmoves a0a1 depth 2\n"), Contains("bestmove a0a1"));
  const std::string free_chariot = "ucci\nposition fen 3k5/9/9/9/r8/9/9/9/9/R3K4 w\n";
  CHECK_THAT(uci(free_chariot + "go depth 1\n"), Contains("bestmove a0a5") || Contains("bestmove a0d0"));
  CHECK_THAT(uci(free_chariot + "banmoves a0a5 a0d0\ngo depth 1\n"),
             Contains("bestmove ") && !Contains("bestmove a0a5") && !Contains("bestmove a0d0"));
}

TEST_CASE("MultiPV numbers the best lines, and one line goes unnumbered") {
  CHECK_THAT(uci("uci\n"),
             Contains("option name MultiPV type spin") && Contains("option name Threads type spin"));
  CHECK_THAT(uci("setoption name MultiPV value 3\n" + kMateInOne + "go depth 3\n"),
             Contains("info depth 3 multipv 1 score mate 1 ") && Contains("info depth 3 multipv 3 ") &&
                 !Contains("multipv 4"));
  CHECK_THAT(uci("go depth 2\n"), !Contains("multipv"));
}

TEST_CASE("several threads give one move a search, and stop with it") {
  const Texts lines =
      split(uci("setoption name Threads value 3\ngo depth 8\n" + kMateInOne + "go depth 3\nisready\n"), '\n');
  CHECK(std::ranges::count_if(lines, [](const std::string& line) { return line.starts_with("bestmove "); }) ==
        2);
  CHECK(std::ranges::count(lines, "bestmove b1b9") == 1);
}

TEST_CASE("UCI reads commands as people type them") {
  CHECK_THAT(uci("\xEF\xBB\xBF\r\n  Position StartPos  Moves H2-E2\r\n\r\nGO depth 1"),
             !Contains("error") && Matches("[^]*bestmove [a-i][6-9][^]*"));
}

TEST_CASE("an unknown word in go is skipped") {
  CHECK_THAT(uci(kMateInOne + "go faster 3 depth 2 please\n"),
             Contains("info depth 2 ") && !Contains("error"));
}

TEST_CASE("UCI_Variant, which stands for ranks from 1 to 10, is not offered but may be set") {
  CHECK_THAT(uci("uci\nsetoption name UCI_Variant value xiangqi\n"),
             !Contains("UCI_Variant") && EndsWith("uciok\n"));
}

TEST_CASE("bad UCI input is named, and the engine carries on") {
  const auto [input, cause] = GENERATE(table<std::string, std::string>({
      {"dance\x01", "Unknown command 'dance?'"},
      {"position", "needs 'startpos' or 'fen'"},
      {"position startpos h2e2", "needs 'startpos' or 'fen'"},
      {"position fen 9/9 w", "10 rows"},
      {"position startpos moves h2e2 h2e2", "Move 2, h2e2, is illegal"},
      {"position startpos moves h2e2 b10c8 h0g2", "Move 2 is not two points"},
      {"go depth many", "depth needs a whole number"},
      {"go nodes 99999999999999999999", "nodes needs a whole number"},
      {"banmoves a0", "'a0' is not a move"},
      {"setoption name Hash value 4096", "to 1024"},
      {"setoption name Threads value 0", "from 1 to 64"},
      {"setoption name Colour value red", "no option 'colour'"},
      {std::string(Console::kLongestLine + 1, 'x'), "at most 65536 bytes"},
  }));
  CHECK_THAT(uci(input + "\nisready\n"),
             StartsWith("info string error: ") && Contains(cause) && EndsWith("readyok\n"));
}

TEST_CASE("after a refused position there is no move rather than one for the position before") {
  CHECK_THAT(uci("position startpos\nposition fen x\ngo depth 1\n"), EndsWith("bestmove (none)\n"));
}

TEST_CASE("time comes from the mover's clock, and never all of it") {
  const auto limit = [](const std::string& words, bool red, int unit = 1) {
    return parse_uci_go(words, red, unit).time.stop_at_ms;
  };
  CHECK(limit("movetime 100", true) == 100);
  CHECK(limit("wtime 60000 btime 600", false) < 100);
  CHECK(limit("wtime 60000 btime 600", true) > 1000);
  CHECK(limit("wtime 100 winc 5000 movestogo 1", true) < 100);
  CHECK(limit("wtime -20", true) == 0);
  CHECK(limit("time 60 opptime 1", true, 1000) == limit("btime 60000", false));
}

TEST_CASE("a settled search gets less time than one whose best move changes or whose score falls") {
  Stability stability;
  std::int64_t settled = 0;
  for (int depth = 1; depth <= 10; ++depth) settled = stability.stretch(1000, "h2e2", 20);
  CHECK(settled < 1000);
  CHECK(stability.stretch(1000, "h2e2", -40) > settled);
  CHECK(stability.stretch(1000, "c3c4", -40) > 1000);
}

TEST_CASE("a Gomocup game starts in the middle and goes on by turns") {
  const Texts lines = gomocup("START 15\r\nBEGIN\r\nturn 0, 0\nTAKEBACK 0,0\nRESTART\nABOUT\nEND\nABOUT\n");
  REQUIRE(lines.size() == 6);
  CHECK(lines[0] == "OK");
  CHECK(lines[1] == "7,7");
  CHECK_THAT(lines[2], Matches("[0-9]+,[0-9]+"));
  CHECK(lines[3] + lines[4] == "OKOK");
  CHECK_THAT(lines[5], StartsWith("name=\"qiguan\""));
}

TEST_CASE("BOARD sets up a position, to be played under the rule given") {
  const std::string six =
      "BOARD\n2,1,1\n3,1,1\n4,1,1\n6,1,1\n7,1,1\n0,14,2\n2,14,2\n9,9,2\n14,14,2\n14,5,2\n";
  CHECK(gomocup(six + "DONE\n") == Texts{"5,1"});
  CHECK(gomocup("INFO rule 1\n" + six + "DONE\n").at(0) != "5,1");
  CHECK(gomocup("INFO rule 4\n" + six + "DONE\n").at(0) != "5,1");
  // One more stone of the opponent's makes the engine White.
  CHECK(gomocup("INFO rule 4\n" + six + "0,7,2\nDONE\n") == Texts{"5,1"});
}

TEST_CASE("bad Gomocup input gets one line that names the cause") {
  const auto [input, cause] = GENERATE(table<std::string, std::string>({
      {"START 20", "ERROR The only board size is 15"},
      {"TURN 15,0", "ERROR x needs a whole number from 0 to 14"},
      {"TURN 3", "ERROR y needs"},
      {"TAKEBACK 3,3", "ERROR There is no stone on 3,3"},
      {"BOARD\n1,1,1\n1,1,2\n2,2,7\nDONE", "ERROR There is already a stone on 1,1"},
      {"BOARD\n1,1,2\n2,1,2\n3,1,2\n4,1,2\n5,1,2\nDONE", "ERROR The game is over"},
      {"INFO rule 8", "ERROR The rules are"},
      {"SWAP2BOARD", "UNKNOWN command"},
  }));
  const Texts lines = gomocup(input + "\nRESTART\n");
  REQUIRE(lines.size() == 2);
  CHECK_THAT(lines[0], StartsWith(cause));
  CHECK(lines[1] == "OK");
}

}  // namespace qiguan::engine
