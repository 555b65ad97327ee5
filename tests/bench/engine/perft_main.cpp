// Compares the CPU time of perft from the start, on one thread and without a table, with Fairy-Stockfish's.

#include <ctime>
#include <iostream>

#include "common/xiangqi/fen.hpp"
#include "common/xiangqi/perft.hpp"
#include "tests/bench/engine/command_line.hpp"
#include "tests/bench/engine/engine_process.hpp"

namespace qiguan::bench {
namespace {

void compare_perft(const Arguments& arguments) {
  const int depth = arguments.number(1);
  xiangqi::Position position = xiangqi::parse_fen(xiangqi::kStandardFen);
  const std::clock_t start = std::clock();
  const std::string leaves = std::to_string(xiangqi::perft(position, depth));
  const double ours = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;

  UciProcess other(arguments.text(0));
  const double before = other.cpu_seconds();
  const std::string answer =
      other.ask("position startpos\ngo perft " + arguments.text(1), "Nodes searched: ").back();
  const double theirs = other.cpu_seconds() - before;
  if (answer != "Nodes searched: " + leaves)
    throw std::runtime_error("the counts differ: " + leaves + " and " + answer);
  std::cout << leaves << " leaves in " << ours << " s against " << theirs << " s: " << theirs / ours
            << " times as fast\n";
}

}  // namespace
}  // namespace qiguan::bench

int main(int argc, char** argv) {
  return qiguan::bench::run(argc, argv, "OTHER_COMMAND DEPTH", qiguan::bench::compare_perft);
}
