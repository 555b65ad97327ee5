#pragma once

#include <algorithm>
#include <cstdlib>
#include <random>
#include <string>
#include <vector>

#include "common/game/game.hpp"
#include "common/xiangqi/iccs.hpp"
#include "common/xiangqi/position.hpp"

// The rules of moving in their plainest form, to hold the fast ones against.
namespace qiguan::xiangqi::naive {

using Board = BySquare<Piece>;

inline int pieces_between(const Board& board, Square from, Square to) {
  const int step = (file_of(from) == file_of(to) ? kRankStep : 1) * (to > from ? 1 : -1);
  int count = 0;
  for (int square = from + step; square != to; square += step) count += board[square] ? 1 : 0;
  return count;
}

inline bool reaches(const Board& board, Square from, Square to) {
  const Side side = board[from].side();
  const int dx = file_of(to) - file_of(from);
  const int dy = rank_of(to) - rank_of(from);
  const bool straight = (dx == 0) != (dy == 0);
  const int depth = side == kRed ? rank_of(to) : 9 - rank_of(to);
  const bool palace = depth < 3 && std::abs(file_of(to) - 4) < 2;
  const bool halfway_free = !board[square_at(file_of(from) + dx / 2, rank_of(from) + dy / 2)];
  switch (board[from].kind()) {
    case kGeneral:
      if (board[to] && board[to].kind() == kGeneral) return dx == 0 && pieces_between(board, from, to) == 0;
      return palace && std::abs(dx) + std::abs(dy) == 1;
    case kAdvisor:
      return palace && std::abs(dx * dy) == 1;
    case kElephant:
      return depth < 5 && std::abs(dx) == 2 && std::abs(dy) == 2 && halfway_free;
    case kHorse:
      return std::abs(dx * dy) == 2 && halfway_free;
    case kChariot:
      return straight && pieces_between(board, from, to) == 0;
    case kCannon:
      return straight && pieces_between(board, from, to) == (board[to] ? 1 : 0);
    default:
      return (dx == 0 && dy == (side == kRed ? 1 : -1)) || (dy == 0 && std::abs(dx) == 1 && depth >= 5);
  }
}

inline bool in_check(const Board& board, Side side) {
  Square general = 0;
  while (board[general] != Piece(side, kGeneral)) ++general;
  for (const Square from : kSquares) {
    if (board[from].belongs_to(opponent(side)) && reaches(board, from, general)) return true;
  }
  return false;
}

inline Board board_of(const Position& position) {
  Board board{};
  for (const Square square : kSquares) board[square] = position.at(square);
  return board;
}

inline std::vector<std::string> legal_moves(const Board& board, Side side) {
  std::vector<std::string> moves;
  for (const Square from : kSquares) {
    if (!board[from].belongs_to(side)) continue;
    for (const Square to : kSquares) {
      if (board[to].belongs_to(side) || !reaches(board, from, to)) continue;
      Board after = board;
      after[to] = after[from];
      after[from] = Piece();
      if (!in_check(after, side)) moves.push_back(to_iccs({from, to}));
    }
  }
  return moves;
}

// Scatters pieces over the middle `width` files. A narrow board is full of checks, pins and tandem pawns.
inline Position random_position(std::mt19937& random, int width) {
  for (;;) {
    Setup setup{.turn = static_cast<Side>(random() % 2)};
    for (const Side side : {kRed, kBlack}) {
      const int rank = static_cast<int>(random() % 3);
      setup.board[square_at(3 + random() % 3, side == kRed ? rank : 9 - rank)] = Piece(side, kGeneral);
    }
    for (int tries = 5 + static_cast<int>(random() % 50); tries > 0; --tries) {
      const int file = (kFiles - width) / 2 + static_cast<int>(random() % width);
      const Square square = square_at(file, random() % kRanks);
      if (setup.board[square]) continue;
      const auto side = static_cast<Side>(random() % 2);
      setup.board[square] = Piece(side, static_cast<PieceKind>(std::min<int>(1 + random() % 9, kPawn)));
      try {
        check_placement(setup);
      } catch (const game::BadPosition&) {
        setup.board[square] = Piece();
      }
    }
    if (!in_check(setup.board, opponent(setup.turn))) return Position(setup);
  }
}

inline Position mirrored(const Position& position) {
  Setup setup{.turn = position.turn()};
  for (const Square square : kSquares)
    setup.board[square_at(8 - file_of(square), rank_of(square))] = position.at(square);
  return Position(setup);
}

inline Position with_colours_swapped(const Position& position) {
  Setup setup{.turn = opponent(position.turn())};
  for (const Square square : kSquares) {
    if (const Piece piece = position.at(square))
      setup.board[square_at(file_of(square), 9 - rank_of(square))] =
          Piece(opponent(piece.side()), piece.kind());
  }
  return Position(setup);
}

}  // namespace qiguan::xiangqi::naive
