#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "common/bots/gomoku/shapes.hpp"

namespace qiguan::gomoku {

// The things that the evaluation counts on each empty point, for each colour. Shapes count from the two to
// the open four.
inline constexpr int kCountedShapes = 6;
enum Term : std::uint8_t {
  kTempo = 0,
  kAlone = kTempo + 1,                  // shape
  kCrossing = kAlone + kCountedShapes,  // each pair of shapes
  kLikelyFoul = kCrossing + kCountedShapes * (kCountedShapes + 1) / 2,
  kTermCount = kLikelyFoul + 1,
};

// A term's worth to its owner, in parts of a score.
struct Weight {
  std::int16_t on_move = 0;
  std::int16_t waiting = 0;
};
using Weights = std::array<Weight, kTermCount>;
inline constexpr int kWeightsPerScore = 8;

const Weights& tuned_weights();

// Calls `add(term)` for each term of a point with these four shapes.
template <typename Add>
void list_terms(int shapes_code, const ShapeTables& tables, Add add) {
  if (tables.prospects[shapes_code].likely_foul) return add(kLikelyFoul);
  std::array<int, kDirectionCount> seen{};
  int count = 0;
  for (const int weight : kShapeWeights) {
    const int shape = shapes_code / weight % kShapeCount - static_cast<int>(Shape::two);
    if (shape < 0 || shape >= kCountedShapes) continue;
    add(kAlone + shape);
    for (int i = 0; i < count; ++i) {
      const auto [lesser, greater] = std::minmax(shape, seen[i]);
      add(kCrossing + greater * (greater + 1) / 2 + lesser);
    }
    seen[count++] = shape;
  }
}

}  // namespace qiguan::gomoku
