#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "common/gomoku/point.hpp"

namespace qiguan::gomoku {

// A colour's number is its seat.
enum Colour : std::uint8_t { kBlack, kWhite };

constexpr Colour opponent(Colour colour) {
  return colour == kBlack ? kWhite : kBlack;
}

// A point and the five on either side of it along one line, a bit each, for one colour. No rule looks
// further. The centre counts as that colour's; a point off the board is in neither set.
struct Window {
  static constexpr int kCentre = 5;

  unsigned own = 0;
  unsigned empty = 0;
};

// Stones, kept as one bit mask for each line so that a Window costs a few shifts. Points must be on the
// board.
class Board {
 public:
  std::optional<Colour> at(Point point) const;
  int stone_count() const { return stone_count_; }
  Window window(Point point, Direction direction, Colour colour) const;

  // Needs an empty point.
  void place(Point point, Colour colour);
  // Needs a stone.
  void remove(Point point);

  bool operator==(const Board&) const = default;

 private:
  void toggle(Point point, Colour colour);

  using Lines = std::array<std::uint16_t, 2 * kSize - 1>;
  std::array<std::array<Lines, kDirectionCount>, 2> stones_{};
  int stone_count_ = 0;
};

struct Position {
  Board board;
  Colour turn = kBlack;

  bool operator==(const Position&) const = default;
};

}  // namespace qiguan::gomoku
