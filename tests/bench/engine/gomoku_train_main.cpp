// Makes the gomoku evaluation's weights by rounds of self-play, under all three rules, and logistic
// regression.

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <iostream>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include "common/bots/gomoku/field.hpp"
#include "common/bots/gomoku/tree.hpp"
#include "common/bots/search/deepen.hpp"
#include "common/gomoku/fen.hpp"
#include "common/gomoku/kind.hpp"
#include "tests/bench/engine/command_line.hpp"
#include "tests/bench/engine/training.hpp"

namespace qiguan::bench {
namespace {

using namespace gomoku;

// A term's weight on the move, then waiting.
constexpr int kSlots = 2 * kTermCount;
using Vector = std::array<double, kSlots>;

struct Sample {
  Vector counts{};
  double target = 0;  // for the side to move
};

Sample sample_of(const Field& field, Rule rule) {
  Sample sample;
  sample.counts[2 * kTempo] = 1;
  for (int index = 0; index < kPointCount; ++index) {
    const Cell cell = cell_of(nth_point(index));
    if (!field.is_empty(cell)) continue;
    for (const Colour colour : {kBlack, kWhite}) {
      const bool waiting = colour != field.turn();
      list_terms(field.shapes_code(colour, cell), shape_tables(rule, colour),
                 [&](int term) { sample.counts[2 * term + waiting] += waiting ? -1 : 1; });
    }
  }
  return sample;
}

// Labels each position that the search would estimate with its score, blended with the later ones.
void play_for_samples(const Weights& weights, std::uint64_t nodes, std::uint64_t seed,
                      std::vector<Sample>& out) {
  constexpr double kForesight = 0.8;
  constexpr std::size_t kLongestGame = 90;
  std::mt19937_64 random(seed);
  bots::Situation situation{"gomoku", std::string(game_kind().rules[seed % 3]), std::string(kStandardFen)};
  const Rule rule = rule_named(situation.rule);
  Field field({}, rule, weights);
  bots::Table table(1 << 18);
  std::vector<Sample> plies;
  std::vector<bool> quiet;
  double outcome = 0;
  while (true) {
    table.start_search();
    const bots::Style style{.nodes = nodes, .whim = 40, .opening_whim = 400};
    const bots::Analysis analysis = deepen(*grow_tree(situation, table, weights), style, random(), {});
    outcome = expectation(analysis.score);
    if (analysis.line.empty() || analysis.plies_to_end.value_or(bots::kMaxPly) <= 4 ||
        plies.size() == kLongestGame)
      break;
    plies.push_back(sample_of(field, rule));
    plies.back().target = outcome;
    quiet.push_back(field.count(opponent(field.turn()), Threat::five) == 0);
    field.play(cell_of(parse_point(analysis.line.front()).value()));
    situation.moves.push_back(analysis.line.front());
  }
  for (std::size_t ply = plies.size(); ply-- > 0;) {
    outcome = plies[ply].target = std::lerp(plies[ply].target, 1 - outcome, kForesight);
    if (quiet[ply]) out.push_back(plies[ply]);
  }
}

// By elimination, which needs no pivoting for a positive definite matrix.
Vector solve(std::vector<Vector> matrix, Vector right) {
  for (int pivot = 0; pivot < kSlots; ++pivot) {
    for (int row = 0; row < kSlots; ++row) {
      if (row == pivot) continue;
      const double factor = matrix[row][pivot] / matrix[pivot][pivot];
      for (int column = 0; column < kSlots; ++column) matrix[row][column] -= factor * matrix[pivot][column];
      right[row] -= factor * right[pivot];
    }
  }
  for (int row = 0; row < kSlots; ++row) right[row] /= matrix[row][row];
  return right;
}

// Newton's method. A pull towards zero keeps rare terms modest.
Weights fit(const std::vector<Sample>& samples) {
  constexpr double kPull = 20;
  Vector logits{};
  for (int step = 0; step < 6; ++step) {
    std::vector<Vector> curvature(kSlots);
    Vector slope{};
    for (int i = 0; i < kSlots; ++i) {
      curvature[i][i] = kPull;
      slope[i] = kPull * logits[i];
    }
    for (const auto& [counts, target] : samples) {
      const double guess =
          expectation(kScoreScale * std::inner_product(counts.begin(), counts.end(), logits.begin(), 0.0));
      for (int i = 0; i < kSlots; ++i) {
        if (counts[i] == 0) continue;
        slope[i] += (guess - target) * counts[i];
        for (int j = 0; j < kSlots; ++j) curvature[i][j] += guess * (1 - guess) * counts[i] * counts[j];
      }
    }
    std::ranges::transform(logits, solve(curvature, slope), logits.begin(), std::minus());
  }
  const auto rounded = [&](int slot) {
    return static_cast<std::int16_t>(std::lround(logits[slot] * kScoreScale * kWeightsPerScore));
  };
  Weights weights{};
  for (int term = 0; term < kTermCount; ++term) weights[term] = {rounded(2 * term), rounded(2 * term + 1)};
  return weights;
}

void train(const Arguments& arguments) {
  // To begin with, a better shape is simply worth more.
  Weights weights{};
  for (int shape = 0; shape < kCountedShapes; ++shape) {
    const auto worth = static_cast<std::int16_t>(10 * (shape + 1) * (shape + 1));
    weights[kAlone + shape] = {worth, worth};
  }
  std::vector<Sample> samples;
  std::uint64_t seed = 0;
  for (int round = 1; round <= arguments.number(0); ++round) {
    samples.erase(samples.begin(), samples.begin() + std::ssize(samples) / 3);
    for (int game = 0; game < arguments.number(1); ++game)
      play_for_samples(weights, arguments.number(2), ++seed, samples);
    weights = fit(samples);
    write_weights(arguments.text(3), weights,
                  "engine_train_gomoku " + std::to_string(round) + ' ' + arguments.text(1) + ' ' +
                      arguments.text(2) + " common/bots/gomoku/weights.generated.inc");
    std::cout << "round " << round << ": " << samples.size() << " positions" << std::endl;
  }
}

}  // namespace
}  // namespace qiguan::bench

int main(int argc, char** argv) {
  return qiguan::bench::run(argc, argv, "ROUNDS GAMES_A_ROUND NODES_A_MOVE OUTPUT_FILE",
                            qiguan::bench::train);
}
