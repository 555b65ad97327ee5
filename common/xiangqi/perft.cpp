#include "common/xiangqi/perft.hpp"

#include "common/xiangqi/movegen.hpp"

namespace qiguan::xiangqi {

std::uint64_t perft(Position& position, int depth) {
  if (depth <= 0) return 1;
  const MoveList moves = legal_moves(position);
  if (depth == 1) return moves.size();
  std::uint64_t leaves = 0;
  for (const Move move : moves) {
    const Undo undo = position.play(move);
    leaves += perft(position, depth - 1);
    position.take_back(undo);
  }
  return leaves;
}

}  // namespace qiguan::xiangqi
