#pragma once

#include <array>
#include <cstdint>
#include <span>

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
//
// A free position is a variant's. A side's pieces may be of any kinds and stand anywhere, so an id tells only
// the side and the general. An advisor or elephant that roams is not kept to its palace or half.
class Position {
 public:
  // Throws game::BadPosition.
  explicit Position(const Setup& setup);
  // A free one, whose pieces roam unless they stand on one of the `confined` points. Needs a general in each
  // palace, and at most 16 pieces a side. Throws game::BadPosition if the waiting side is in check.
  Position(const Setup& setup, std::span<const Square> confined);

  bool is_free() const { return roaming_ != 0; }
  // Needs a piece on the square.
  bool roams(Square square) const { return (roaming_ & only(ids_[square])) != 0; }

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
  bool repeats(const Position& other) const {
    return turn_ == other.turn_ && board_ == other.board_ && roaming_ == other.roaming_;
  }

  // Needs a move that would be legal on its piece's turn.
  Undo play(Move move);
  void take_back(const Undo& undo);
  // Hands the turn over, which only a search may do; a second pass undoes it. Needs a side not in check.
  void pass();
  // Changes a piece other than a general into another of its side. Needs a free position.
  void transform(Square square, PieceKind kind, bool roaming);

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
  PieceSet roaming_ = 0;  // a free position has its generals' bits set, though they stay in the palace
  int quiet_plies_;
  int plies_;
  Side turn_;
};

}  // namespace qiguan::xiangqi
