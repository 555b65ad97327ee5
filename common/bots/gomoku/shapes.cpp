#include "common/bots/gomoku/shapes.hpp"

#include <algorithm>

namespace qiguan::gomoku {
namespace {

Window window_coded(int code) {
  Window window{.own = 1U << Window::kCentre};
  for (int place = 0; place <= 2 * kLineReach; ++place) {
    if (place == Window::kCentre) continue;
    const int digit = code / kDigitWeights[place] % 3;
    if (digit == kOwnDigit) window.own |= 1U << place;
    if (digit == kEmptyDigit) window.empty |= 1U << place;
  }
  return window;
}

// A shape is named by the best that one more stone makes of it. That has a higher code, so is known already.
Shape classify_line(int code, bool overline_wins, const ShapeTables& known) {
  const Window window = window_coded(code);
  if (const int length = row_length(window); length >= kFive) {
    return length == kFive || overline_wins ? Shape::five : Shape::dead;
  }
  int fives = 0;
  Shape best = Shape::dead;
  for (int place = 0; place <= 2 * kLineReach; ++place) {
    if ((window.empty >> place & 1) == 0) continue;
    const Shape next = known.shapes[code + kOwnDigit * kDigitWeights[place]];
    fives += next == Shape::five;
    best = std::max(best, next);
  }
  if (fives > 0) return fives > 1 ? Shape::open_four : Shape::four;
  if (best == Shape::dead) return best;
  return static_cast<Shape>(std::max(static_cast<int>(best) - 2, static_cast<int>(Shape::one)));
}

Prospect combine_shapes(int code, bool has_fouls) {
  constexpr std::array<int, kShapeCount> kAloneValues = {0, 1, 3, 9, 10, 26, 24, 220, 2000};
  // Shapes that cross are worth more than their sum, by the product of these.
  constexpr std::array<int, kShapeCount> kCrossingValues = {0, 0, 1, 3, 3, 10, 13, 13, 0};
  std::array<int, kShapeCount> counts{};
  int value = 0;
  int crossing = 0;
  for (const int weight : kShapeWeights) {
    const int shape = code / weight % kShapeCount;
    ++counts[shape];
    value += kAloneValues[shape] + crossing * kCrossingValues[shape];
    crossing += kCrossingValues[shape];
  }
  const auto count = [&counts](Shape shape) { return counts[static_cast<int>(shape)]; };
  const int fours = count(Shape::four) + count(Shape::open_four);
  const auto worth = static_cast<std::int16_t>(value);
  if (count(Shape::five) > 0) return {Threat::five, false, worth};
  if (has_fouls && fours > 1) return {Threat::four, true, 0};
  if (count(Shape::open_four) > 0 || fours > 1) return {Threat::open_four, false, worth};
  const Threat threat = fours > 0                      ? Threat::four
                        : count(Shape::open_three) > 0 ? Threat::three
                                                       : Threat::none;
  return has_fouls && count(Shape::open_three) > 1 ? Prospect{threat, true, 0}
                                                   : Prospect{threat, false, worth};
}

template <bool overline_wins, bool has_fouls>
const ShapeTables& tables_for() {
  static const ShapeTables kBuilt = [] {
    ShapeTables tables;
    for (int code = kLineCodeCount - 1; code >= 0; --code)
      tables.shapes[code] = classify_line(code, overline_wins, tables);
    for (int code = 0; code < kShapesCodeCount; ++code)
      tables.prospects[code] = combine_shapes(code, has_fouls);
    return tables;
  }();
  return kBuilt;
}

}  // namespace

const ShapeTables& shape_tables(Rule rule, Colour colour) {
  if (rule == Rule::standard) return tables_for<false, false>();
  return rule == Rule::renju && colour == kBlack ? tables_for<false, true>() : tables_for<true, false>();
}

}  // namespace qiguan::gomoku
