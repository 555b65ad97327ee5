#pragma once

#include <array>
#include <cstdint>

#include "common/jieqi/position.hpp"

namespace qiguan::jieqi {

// A position in the search, which copies rather than takes back. A covered piece counts as the average of
// what it may be.
class Node {
 public:
  // `possible` is what the searching side believes that the covered pieces may be.
  Node(const Board& board, const Pool& possible);

  const Board& board() const { return board_; }
  std::uint64_t key() const;
  // For the side to move.
  int estimate() const { return board_.turn() == xiangqi::kRed ? red_lead_ : -red_lead_; }
  // Needs a piece on the square.
  int worth_on(Square square) const { return worths_[board_.id_at(square)]; }
  // Whether a piece was turned over on the way here, so that no ending is certain.
  bool is_guess() const { return is_guess_; }
  bool has_many_pieces() const;

  // A covered mover keeps its average worth, but from then on moves as a pawn, which it most likely is.
  Node after(Move move) const;
  Node after_pass() const;

 private:
  // For Red, of the piece on a square.
  int merit_on(Square square) const;
  void count_merits();

  Board board_;
  std::array<std::int16_t, xiangqi::kPieceIdCount> worths_{};
  int red_lead_ = 0;
  bool is_guess_ = false;
};

}  // namespace qiguan::jieqi
