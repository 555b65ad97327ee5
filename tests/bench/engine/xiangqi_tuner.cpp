#include "tests/bench/engine/xiangqi_tuner.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "common/bots/xiangqi/survey.hpp"
#include "tests/bench/engine/training.hpp"

namespace qiguan::bench {

using namespace xiangqi;

Weights plain_weights() {
  Weights weights{};
  for (int kind = 0; kind < kPieceKindCount; ++kind) {
    const auto value = static_cast<std::int16_t>(kPlainValues[kind]);
    weights[kMaterial + kind] = {value, value};
  }
  return weights;
}

Tuner::Tuner(const Weights& start) : values_(flatten(start)) {}

Tuner::Vector Tuner::flatten(const Weights& weights) {
  Vector values{};
  for (int term = 0; term < kTermCount; ++term) {
    values[2 * term] = weights[term].opening;
    values[2 * term + 1] = weights[term].ending;
  }
  return values;
}

Weights Tuner::weights() const {
  const auto rounded = [this](int index) { return static_cast<std::int16_t>(std::lround(values_[index])); };
  Weights weights{};
  for (int term = 0; term < kTermCount; ++term) weights[term] = {rounded(2 * term), rounded(2 * term + 1)};
  return weights;
}

void Tuner::add(const Lesson& lesson) {
  const Survey survey(lesson.position);
  Sample sample{.opening_share = static_cast<float>(survey.phase()) / kFullPhase,
                .target = static_cast<float>(lesson.red_expectation)};
  std::array<std::int16_t, kTermCount> counts{};
  for (const Side side : {kRed, kBlack}) {
    survey.list_terms(side, [&](int term) { counts[term] += side == kRed ? 1 : -1; });
    sample.conversion[side] =
        survey.can_mate(side) ? survey.conversion_term(side).value_or(kWhole) : kNothing;
  }
  for (std::uint16_t term = 0; term < kTermCount; ++term) {
    if (counts[term] != 0) sample.counts.push_back({term, counts[term]});
  }
  samples_.push_back(std::move(sample));
}

void Tuner::keep_newest(std::size_t count) {
  while (samples_.size() > count) samples_.pop_front();
}

// Mirrors evaluate(), and gives the error.
float Tuner::add_gradient(const Sample& sample, Vector& gradient) const {
  float opening = 0;
  float ending = 0;
  for (const auto [term, count] : sample.counts) {
    opening += values_[2 * term] * count;
    ending += values_[2 * term + 1] * count;
  }
  const float lead = std::lerp(ending, opening, sample.opening_share);
  const int conversion = sample.conversion[lead > 0 ? kRed : kBlack];
  float kept = conversion == kNothing ? 0 : 1;
  if (conversion >= 0) kept += values_[2 * conversion + 1] / kFullConversion;

  const float error = static_cast<float>(expectation(lead * kept)) - sample.target;
  if (conversion >= 0) gradient[2 * conversion + 1] += error * lead / kFullConversion;
  for (const auto [term, count] : sample.counts) {
    gradient[2 * term] += error * kept * count * sample.opening_share;
    gradient[2 * term + 1] += error * kept * count * (1 - sample.opening_share);
  }
  return error;
}

double Tuner::fit(int steps, std::uint64_t seed) {
  constexpr int kBatch = 2048;
  constexpr float kFirstRate = 1.5F;
  constexpr float kPull =
      0.25F;  // for each unit away from the plain value, against the errors of all samples
  const Vector plain = flatten(plain_weights());
  const float pull = kPull * kBatch / static_cast<float>(samples_.size());
  std::mt19937_64 random(seed);
  Vector momentum{};
  Vector power{};
  double mean_squared_error = 0;
  for (int step = 1; step <= steps; ++step) {
    Vector gradient{};
    double squares = 0;
    for (int i = 0; i < kBatch; ++i)
      squares += std::pow(add_gradient(samples_[random() % samples_.size()], gradient), 2);
    mean_squared_error = std::lerp(mean_squared_error, squares / kBatch, 0.05);

    const float rate = kFirstRate * static_cast<float>(steps - step + 1) / static_cast<float>(steps);
    const auto warmed_up = static_cast<float>(1 - std::pow(0.99, step));
    for (std::size_t i = 0; i < values_.size(); ++i) {
      const float slope = gradient[i] + pull * (values_[i] - plain[i]);
      momentum[i] = std::lerp(momentum[i], slope, 0.1F);
      power[i] = std::lerp(power[i], slope * slope, 0.01F);
      values_[i] -= rate * momentum[i] / (std::sqrt(power[i] / warmed_up) + 1e-3F);
      // A lead may shrink, but never change hands.
      if (i / 2 >= kConversion) values_[i] = std::max(values_[i], 4.0F - kFullConversion);
    }
  }
  return mean_squared_error;
}

}  // namespace qiguan::bench
