// Prints games of the xiangqi engine against itself, from which its network learns.

#include <iostream>

#include "tests/bench/engine/command_line.hpp"
#include "tests/bench/engine/xiangqi_self_play.hpp"

namespace qiguan::bench {
namespace {

void print_games(const Arguments& arguments) {
  using namespace xiangqi;
  const std::string& evaluation = arguments.text(0);
  if (evaluation != "terms" && evaluation != "network")
    throw std::invalid_argument("the evaluation is 'terms' or 'network'");
  const auto knowledge = evaluation == "terms" ? std::make_shared<Knowledge>(tuned_weights())
                                               : std::make_shared<Knowledge>(trained_network());
  for (int game = 0; game < arguments.number(1); ++game)
    std::cout << play_itself(knowledge, arguments.number(2), arguments.number(3) + game) << std::flush;
}

}  // namespace
}  // namespace qiguan::bench

int main(int argc, char** argv) {
  return qiguan::bench::run(argc, argv, "terms|network GAMES NODES_A_MOVE FIRST_SEED",
                            qiguan::bench::print_games);
}
