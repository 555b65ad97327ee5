#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "common/game/text.hpp"

namespace qiguan::gomoku {

inline constexpr int kSize = 15;
inline constexpr int kPointCount = kSize * kSize;

// Both count from 0: a1 is {0, 0}, at the bottom left.
struct Point {
  int column = 0;
  int row = 0;

  constexpr bool operator==(const Point&) const = default;
};

constexpr bool on_board(Point point) {
  return point.column >= 0 && point.column < kSize && point.row >= 0 && point.row < kSize;
}

// The points in a fixed order, for an index below kPointCount.
constexpr Point nth_point(int index) {
  return {index % kSize, index / kSize};
}

enum Direction : std::uint8_t { kAcross, kUp, kRising, kFalling };
inline constexpr int kDirectionCount = 4;
inline constexpr std::array<Direction, kDirectionCount> kDirections = {kAcross, kUp, kRising, kFalling};

// The point `steps` further along a line, or back if that is negative; it may be off the board.
constexpr Point along(Point point, Direction direction, int steps) {
  const int rows = direction == kFalling ? -steps : steps;
  return {point.column + (direction == kUp ? 0 : steps), point.row + (direction == kAcross ? 0 : rows)};
}

inline std::string point_name(Point point) {
  const auto column = static_cast<char>('a' + point.column);
  const auto last_digit = static_cast<char>('0' + (point.row + 1) % 10);
  return point.row + 1 < 10 ? std::string{column, last_digit} : std::string{column, '1', last_digit};
}

// Only the strict form: `h8`, with a to o and 1 to 15.
constexpr std::optional<Point> parse_point(std::string_view text) {
  if (text.size() < 2 || text.size() > 3 || text[1] == '0') return std::nullopt;
  int number = 0;
  for (const char digit : text.substr(1)) {
    if (!game::is_digit(digit)) return std::nullopt;
    number = 10 * number + digit - '0';
  }
  const Point point{text[0] - 'a', number - 1};
  if (!on_board(point)) return std::nullopt;
  return point;
}

}  // namespace qiguan::gomoku
