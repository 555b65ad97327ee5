#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <vector>

#include "common/bots/xiangqi/terms.hpp"
#include "tests/bench/engine/xiangqi_self_play.hpp"

namespace qiguan::bench {

// Piece values and nothing else.
xiangqi::Weights plain_weights();

// Fits the weights to lessons by gradient descent (Adam) on the cross-entropy of the expected result. Each
// weight is also drawn towards its plain value, which keeps rare terms modest.
class Tuner {
 public:
  explicit Tuner(const xiangqi::Weights& start);

  void add(const Lesson& lesson);
  void keep_newest(std::size_t count);
  std::size_t size() const { return samples_.size(); }

  // Gives the mean squared error over the last steps.
  double fit(int steps, std::uint64_t seed);
  xiangqi::Weights weights() const;

 private:
  struct Sample {
    struct Count {
      std::uint16_t term;
      std::int16_t red_minus_black;
    };
    std::vector<Count> counts;
    float opening_share;
    float target;
    std::array<int, 2> conversion;  // the term for each side as leader, or kWhole or kNothing
  };
  static constexpr int kWhole = -1;
  static constexpr int kNothing = -2;
  // A term's opening weight, then its ending weight.
  using Vector = std::array<float, 2 * xiangqi::kTermCount>;

  static Vector flatten(const xiangqi::Weights& weights);
  float add_gradient(const Sample& sample, Vector& gradient) const;

  std::deque<Sample> samples_;
  Vector values_;
};

}  // namespace qiguan::bench
