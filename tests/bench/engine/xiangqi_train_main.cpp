// Makes the xiangqi evaluation's weights from plain piece values, by rounds of self-play and tuning.

#include <iostream>
#include <string>

#include "tests/bench/engine/command_line.hpp"
#include "tests/bench/engine/training.hpp"
#include "tests/bench/engine/xiangqi_self_play.hpp"
#include "tests/bench/engine/xiangqi_tuner.hpp"

namespace qiguan::bench {
namespace {

void train(const Arguments& arguments) {
  const int rounds = arguments.number(0);
  const int games = arguments.number(1);
  const int nodes = arguments.number(2);
  Tuner tuner(plain_weights());
  std::uint64_t seed = 0;
  for (int round = 1; round <= rounds; ++round) {
    // Older games were played worse, so they make way.
    tuner.keep_newest(tuner.size() * (round < 6 ? 50 : 92) / 100);
    const xiangqi::Weights weights = tuner.weights();
    const auto knowledge = std::make_shared<xiangqi::Knowledge>(weights);
    for (int game = 0; game < games; ++game) {
      for (const Lesson& lesson : lessons_of(play_itself(knowledge, nodes, ++seed))) tuner.add(lesson);
    }
    const double error = tuner.fit(600, seed);
    write_weights(arguments.text(3), tuner.weights(),
                  "engine_train_xiangqi " + std::to_string(round) + ' ' + arguments.text(1) + ' ' +
                      arguments.text(2) + " common/bots/xiangqi/weights.generated.inc");
    std::cout << "round " << round << ": " << tuner.size() << " positions, mean squared error " << error
              << std::endl;
  }
}

}  // namespace
}  // namespace qiguan::bench

int main(int argc, char** argv) {
  return qiguan::bench::run(argc, argv, "ROUNDS GAMES_A_ROUND NODES_A_MOVE OUTPUT_FILE",
                            qiguan::bench::train);
}
