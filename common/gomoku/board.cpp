#include "common/gomoku/board.hpp"

#include <cassert>

namespace qiguan::gomoku {
namespace {

// Which line of a direction runs through a point, and the point's bit in it.
struct LinePlace {
  int line;
  int bit;
};

constexpr LinePlace line_place(Point point, Direction direction) {
  switch (direction) {
    case kAcross:
      return {point.row, point.column};
    case kUp:
      return {point.column, point.row};
    case kRising:
      return {point.column - point.row + kSize - 1, point.column};
    default:
      return {point.column + point.row, point.column};
  }
}

// The bits of each line that are points of the board; diagonals are short.
constexpr auto kLineExtents = [] {
  std::array<std::array<std::uint16_t, 2 * kSize - 1>, kDirectionCount> extents{};
  for (int index = 0; index < kPointCount; ++index) {
    for (const Direction direction : kDirections) {
      const auto [line, bit] = line_place(nth_point(index), direction);
      extents[direction][line] |= 1U << bit;
    }
  }
  return extents;
}();

}  // namespace

std::optional<Colour> Board::at(Point point) const {
  assert(on_board(point));
  if ((stones_[kBlack][kAcross][point.row] >> point.column & 1) != 0) return kBlack;
  if ((stones_[kWhite][kAcross][point.row] >> point.column & 1) != 0) return kWhite;
  return std::nullopt;
}

Window Board::window(Point point, Direction direction, Colour colour) const {
  constexpr unsigned kCentreBit = 1U << Window::kCentre;
  constexpr unsigned kAllBits = (2U << 2 * Window::kCentre) - 1;
  const LinePlace place = line_place(point, direction);
  const auto centred = [&place](unsigned bits) { return bits << Window::kCentre >> place.bit & kAllBits; };
  const unsigned own = stones_[colour][direction][place.line];
  const unsigned taken = own | stones_[opponent(colour)][direction][place.line];
  return {centred(own) | kCentreBit, centred(kLineExtents[direction][place.line] & ~taken) & ~kCentreBit};
}

void Board::place(Point point, Colour colour) {
  assert(!at(point));
  toggle(point, colour);
  ++stone_count_;
}

void Board::remove(Point point) {
  toggle(point, at(point).value());
  --stone_count_;
}

void Board::toggle(Point point, Colour colour) {
  for (const Direction direction : kDirections) {
    const auto [line, bit] = line_place(point, direction);
    stones_[colour][direction][line] ^= 1U << bit;
  }
}

}  // namespace qiguan::gomoku
