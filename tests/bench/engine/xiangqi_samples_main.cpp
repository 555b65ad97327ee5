// Turns the games of engine_self_play, on standard input, into the arrays that train_network.py reads.

#include <fstream>
#include <iostream>

#include "common/bots/xiangqi/endings.hpp"
#include "common/bots/xiangqi/survey.hpp"
#include "tests/bench/engine/command_line.hpp"
#include "tests/bench/engine/xiangqi_self_play.hpp"

namespace qiguan::bench {
namespace {

using namespace xiangqi;

// As SAMPLE in train_network.py. Each pair is for the mover, then the other side.
struct Sample {
  float expectation;
  std::int16_t phase;
  std::int16_t bonus;
  std::array<std::int16_t, 2> input_counts;
  std::array<std::int16_t, 2> conversions;  // for that side as the leader; or one of the three below
};
constexpr int kWhole = kTermCount - kConversion;
constexpr int kDrawn = kWhole + 1;
constexpr int kNothing = kWhole + 2;

int conversion_of(const Survey& survey, Side side, Prospect prospect) {
  if (prospect == Prospect::hopeless) return kNothing;
  if (prospect == Prospect::drawn) return kDrawn;
  return survey.conversion_term(side).value_or(kTermCount) - kConversion;
}

Sample sample_of(const Lesson& lesson, std::vector<std::uint16_t>& inputs) {
  const Position& position = lesson.position;
  const Survey survey(position);
  Sample sample{
      static_cast<float>(position.turn() == kRed ? lesson.red_expectation : 1 - lesson.red_expectation),
      static_cast<std::int16_t>(survey.phase())};
  for (const int waits : {0, 1}) {
    const auto side = static_cast<Side>(position.turn() ^ waits);
    const std::size_t before = inputs.size();
    for (const Square square : kSquares) {
      if (position.at(square)) inputs.push_back(Network::input_of(side, false, position.at(square), square));
    }
    survey.list_play(side, [&](int term) { inputs.push_back(Network::input_of(term)); });
    sample.input_counts[waits] = static_cast<std::int16_t>(inputs.size() - before);
    const Prospect prospect = prospect_of(position, side);
    sample.conversions[waits] = static_cast<std::int16_t>(conversion_of(survey, side, prospect));
    if (prospect == Prospect::won) sample.bonus = (1 - 2 * waits) * NetworkEvaluator::kWonEnding;
  }
  if (sample.bonus != 0) sample.conversions = {kWhole, kWhole};
  return sample;
}

template <typename T>
void write_array(const std::string& path, const std::vector<T>& items) {
  std::ofstream file(path, std::ios::binary);
  if (!file.write(reinterpret_cast<const char*>(items.data()), std::ssize(items) * sizeof(T)).flush())
    throw std::runtime_error("cannot write " + path);
}

void write_samples(const Arguments& arguments) {
  std::vector<Sample> samples;
  std::vector<std::uint16_t> inputs;
  for (ScoredGame game; std::cin >> game;) {
    for (const Lesson& lesson : lessons_of(game)) samples.push_back(sample_of(lesson, inputs));
  }
  write_array(arguments.text(0) + "/samples", samples);
  write_array(arguments.text(0) + "/inputs", inputs);
  write_array(arguments.text(0) + "/shape",
              std::vector<std::int32_t>{Network::kInputs, Network::kLanes, kWhole});
  std::cout << samples.size() << " positions\n";
}

}  // namespace
}  // namespace qiguan::bench

int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);
  return qiguan::bench::run(argc, argv, "FOLDER", qiguan::bench::write_samples);
}
