#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "common/bots/gomoku/expert/terms.hpp"

namespace qiguan::gomoku::expert {

// A role's weights, summed ahead for every cross.
class Model {
 public:
  // Of a natural logarithm of the odds.
  static constexpr int kRatingParts = 16;

  // What a cross adds to the network.
  struct alignas(64) Worth {
    Units on_move;
    Units waiting;
  };
  struct Entry {
    std::uint16_t worth = 0;  // an index, which crosses with the same patterns share
    std::int16_t attack = 0;
    std::int16_t defence = 0;
    Grade grade = kIdle;
    bool may_be_foul = false;
  };

  // Takes the weights of all roles.
  Model(std::span<const std::int16_t> weights, Role role);

  const Entry* entries() const { return entries_.data(); }
  const Worth* worths() const { return worths_.data(); }
  const Units& input(int index) const { return inputs_[index]; }
  int cue(int index) const { return cues_[index]; }

 private:
  std::vector<Entry> entries_;
  std::vector<Worth> worths_;
  std::array<Units, kInputCount> inputs_;
  std::array<std::int16_t, kCueCount> cues_{};
};

// By colour.
using Models = std::array<const Model*, 2>;

Models trained_models(Rule rule);

}  // namespace qiguan::gomoku::expert
