#pragma once

#include <array>
#include <cstdint>

#include "common/xiangqi/move.hpp"
#include "common/xiangqi/piece.hpp"
#include "common/xiangqi/setup.hpp"
#include "common/xiangqi/square.hpp"

namespace qiguan::xiangqi {

// What Position::take_back needs.
struct Undo {
  Move move;
  Piece captured;
  std::uint8_t captured_id;
  int quiet_plies;
};

// A position that could arise in play. It knows no history, and never allocates.
class Position {
 public:
  // Throws game::BadPosition.
  explicit Position(const Setup& setup);

  Piece at(Square square) const { return board_[square]; }
  // Needs a piece on the square.
  PieceId id_at(Square square) const { return ids_[square]; }
  // kNowhere for a piece that is off the board.
  Square square_of(PieceId id) const { return squares_[id]; }
  Square general(Side side) const { return squares_[first_id(side, kGeneral)]; }
  // The occupied points of a rank, a bit for each file, and of a file, a bit for each rank.
  unsigned rank_bits(int rank) const { return rank_bits_[rank]; }
  unsigned file_bits(int file) const { return file_bits_[file]; }

  Side turn() const { return turn_; }
  int quiet_plies() const { return quiet_plies_; }
  int move_number() const { return plies_ / 2 + 1; }

  // A Zobrist hash of the board and the turn.
  std::uint64_t key() const { return key_; }
  std::uint64_t key_after(Move move) const;
  // The same board and turn; counters are no part of it.
  bool repeats(const Position& other) const { return turn_ == other.turn_ && board_ == other.board_; }

  // Needs a move that would be legal on its piece's turn.
  Undo play(Move move);
  void take_back(const Undo& undo);
  // Hands the turn over, which only a search may do; a second pass undoes it. Needs a side not in check.
  void pass();

  bool operator==(const Position&) const = default;

 private:
  void put(Square square, Piece piece, PieceId id);
  void lift(Square square);

  BySquare<Piece> board_{};
  BySquare<std::uint8_t> ids_{};
  std::array<Square, kPieceIdCount> squares_{};
  std::array<std::uint16_t, kRanks> rank_bits_{};
  std::array<std::uint16_t, kFiles> file_bits_{};
  std::uint64_t key_ = 0;
  int quiet_plies_;
  int plies_;
  Side turn_;
};

}  // namespace qiguan::xiangqi
