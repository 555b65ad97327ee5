#pragma once

#include <array>
#include <cstdint>

#include "common/xiangqi/piece.hpp"

namespace qiguan::xiangqi {

inline constexpr int kFiles = 9;   // 0 to 8 from Red's left
inline constexpr int kRanks = 10;  // 0 to 9 from Red's side

// A point of the board: the rank in the high four bits, the file in the low four.
using Square = std::uint8_t;
inline constexpr int kRankStep = 16;
// Where a captured piece is. It shares a file or rank with no point.
inline constexpr Square kNowhere = 0xFF;

template <typename T>
using BySquare = std::array<T, kRanks * kRankStep>;

constexpr bool on_board(int file, int rank) {
  return file >= 0 && file < kFiles && rank >= 0 && rank < kRanks;
}
constexpr Square square_at(int file, int rank) {
  return static_cast<Square>(rank * kRankStep + file);
}
constexpr int file_of(Square square) {
  return square % kRankStep;
}
constexpr int rank_of(Square square) {
  return square / kRankStep;
}

inline constexpr auto kSquares = [] {
  std::array<Square, kFiles * kRanks> squares{};
  for (int i = 0; i < kFiles * kRanks; ++i) squares[i] = square_at(i % kFiles, i / kFiles);
  return squares;
}();

// The change of rank in a step towards the opponent.
constexpr int forward(Side side) {
  return side == kRed ? 1 : -1;
}
// The rank counted from the side's own back rank.
constexpr int own_rank(Side side, Square square) {
  return side == kRed ? rank_of(square) : kRanks - 1 - rank_of(square);
}
constexpr bool across_river(Side side, Square square) {
  return own_rank(side, square) >= kRanks / 2;
}
constexpr bool in_palace(Side side, Square square) {
  return own_rank(side, square) <= 2 && file_of(square) >= 3 && file_of(square) <= 5;
}

}  // namespace qiguan::xiangqi
