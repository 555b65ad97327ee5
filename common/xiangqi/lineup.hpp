#pragma once

#include <algorithm>
#include <array>

#include "common/xiangqi/position.hpp"

namespace qiguan::xiangqi {

// Notation counts files 1 to 9 from the mover's right.
constexpr int file_number(Side side, Square square) {
  return side == kRed ? kFiles - file_of(square) : file_of(square) + 1;
}
constexpr int file_numbered(Side side, int number) {
  return side == kRed ? kFiles - number : number - 1;
}

// For the others, the last number of a move is always the file reached.
constexpr bool moves_straight(PieceKind kind) {
  return kind == kGeneral || kind >= kChariot;
}

// The mover's pieces of one kind in the order in which notation counts them: file by file from the mover's
// right, each file from front to back.
class Lineup {
 public:
  // In a free position, five pawns that are confined and five that roam.
  static constexpr int kMostMembers = 2 * full_count(kPawn);

  struct Member {
    Square square;
    int place_on_file;  // from 1, the front
    int count_on_file;
    int tandem_place;  // from 1, among all that share a file with another; 0 for a piece alone on its file
  };

  Lineup(const Position& position, PieceKind kind);

  const Member* begin() const { return members_.data(); }
  const Member* end() const { return members_.data() + size_; }
  const Member& on(Square square) const { return *std::ranges::find(*this, square, &Member::square); }
  int tandem_count() const { return tandem_count_; }

 private:
  std::array<Member, kMostMembers> members_{};
  int size_ = 0;
  int tandem_count_ = 0;
};

}  // namespace qiguan::xiangqi
