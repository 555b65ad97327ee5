#pragma once

#include <bit>
#include <cstdint>
#include <string_view>
#include <vector>

#include "common/gomoku/board.hpp"

namespace qiguan::gomoku {

// What wins.
enum class Rule : std::uint8_t {
  freestyle,  // five or more in a row
  standard,   // exactly five
  renju,      // exactly five for Black, who also has fouls; five or more for White
};

constexpr Rule rule_named(std::string_view name) {
  if (name == "renju") return Rule::renju;
  return name == "standard" ? Rule::standard : Rule::freestyle;
}

inline constexpr int kFive = 5;

// How many stones stand in an unbroken row through the centre, as far as the window shows.
constexpr int row_length(Window window) {
  const auto before_centre = static_cast<std::uint8_t>(window.own << (8 - Window::kCentre));
  return std::countl_one(before_centre) + std::countr_one(window.own >> Window::kCentre);
}

// The points, from end to end, of a winning row through the stone on `point`; empty if there is none.
std::vector<Point> winning_row(const Board& board, Point point, Rule rule);

}  // namespace qiguan::gomoku
