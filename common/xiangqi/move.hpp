#pragma once

#include <array>
#include <cstddef>

#include "common/xiangqi/square.hpp"

namespace qiguan::xiangqi {

// No default values, so that making a MoveList does not fill it.
struct Move {
  Square from;
  Square to;

  constexpr bool operator==(const Move&) const = default;
};

// The moves of one position, without allocation.
class MoveList {
 public:
  Move* begin() { return moves_.data(); }
  Move* end() { return moves_.data() + size_; }
  const Move* begin() const { return moves_.data(); }
  const Move* end() const { return moves_.data() + size_; }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Move operator[](std::size_t index) const { return moves_[index]; }

  // For code that writes through begin(): the list now stops before `last`.
  void end_at(const Move* last) { size_ = last - moves_.data(); }

 private:
  // 17 for each chariot and cannon, 16 for the horses, 15 the pawns, 8 the elephants, 6 the advisors and 4
  // the general make 117. A free position may have eight chariots and cannons, and stays under 190.
  std::array<Move, 192> moves_;
  std::size_t size_ = 0;
};

}  // namespace qiguan::xiangqi
