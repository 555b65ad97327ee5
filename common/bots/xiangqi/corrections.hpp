#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "common/bots/xiangqi/path.hpp"

namespace qiguan::xiangqi {

// Correction history: how far the evaluation has proved wrong in positions that share a part with this one.
class Corrections {
 public:
  // To be added to the evaluation.
  int of(const Path& path) const {
    int sum = 0;
    for (int part = 0; part < kParts; ++part) sum += errors_[part][slot_of(path, part)];
    return sum / 32;
  }

  // A search of this depth found `error` more than the corrected evaluation.
  void learn(const Path& path, int error, int depth) {
    const int change = std::clamp(error * depth / 6, -kLimit / 4, kLimit / 4);
    for (int part = 0; part < kParts; ++part) {
      std::int16_t& value = errors_[part][slot_of(path, part)];
      value += change - value * std::abs(change) / kLimit;
    }
  }

 private:
  static constexpr int kParts = 4;
  static constexpr int kSlots = 1 << 15;
  static constexpr int kLimit = 1024;

  static std::size_t slot_of(const Path& path, int part) {
    return ((path.part_keys() >> 16 * part) * 2 + path.position().turn()) % kSlots;
  }

  std::array<std::array<std::int16_t, kSlots>, kParts> errors_{};
};

}  // namespace qiguan::xiangqi
