#pragma once

#include <algorithm>
#include <cstdint>

namespace qiguan::gomoku::expert {

// The hidden layer of the evaluation's network, or what one input adds to it. A unit counts only above zero:
// the first half of them for the side to move, and the rest against.
class Units {
 public:
  static constexpr int kCount = 16;
  static constexpr int kHalf = kCount / 2;
  // Of a score.
  static constexpr int kParts = 4;

  void set(int unit, std::int16_t value) {
    Lanes& half = unit < kHalf ? for_ : against_;
    half[unit % kHalf] = value;
  }

  Units& operator+=(const Units& other) {
    for_ += other.for_;
    against_ += other.against_;
    return *this;
  }
  Units& operator-=(const Units& other) {
    for_ -= other.for_;
    against_ -= other.against_;
    return *this;
  }

  int score() const {
    int parts = 0;
    for (int unit = 0; unit < kHalf; ++unit) parts += active(for_[unit]) - active(against_[unit]);
    return parts / kParts;
  }

 private:
  // Unsigned, so that a sum may wrap on its way. The compiler adds all lanes at once on any processor.
  using Lanes = std::uint16_t __attribute__((vector_size(kHalf * sizeof(std::uint16_t))));

  static int active(std::uint16_t lane) { return std::max<std::int16_t>(static_cast<std::int16_t>(lane), 0); }

  Lanes for_{};
  Lanes against_{};
};

}  // namespace qiguan::gomoku::expert
