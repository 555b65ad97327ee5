#include "common/xiangqi/history.hpp"

#include <algorithm>
#include <bitset>
#include <cassert>

namespace qiguan::xiangqi {
namespace {

// Each side must move away and back.
constexpr std::size_t kShortestCycle = 4;

}  // namespace

void History::Ply::take_back_on(Position& position) const {
  if (was) position.transform(undo.move.to, *was, false);
  position.take_back(undo);
}

void History::play(Move move, std::optional<PieceKind> becomes) {
  const std::uint64_t key = position_.key();
  plies_.push_back({key, position_.play(move), std::nullopt});
  if (!becomes) return;
  plies_.back().was = position_.at(move.to).kind();
  position_.transform(move.to, *becomes, true);
}

void History::take_back() {
  assert(!plies_.empty());
  plies_.back().take_back_on(position_);
  plies_.pop_back();
}

std::size_t History::reach() const {
  return std::min<std::size_t>(position_.quiet_plies(), plies_.size());
}

// The keys are no secret, so players could make two collide; a match is confirmed on the board.
bool History::stood(std::size_t plies_ago) const {
  if (ply_ago(plies_ago).key_before != position_.key()) return false;
  Position earlier = position_;
  for (std::size_t ago = 1; ago <= plies_ago; ++ago) ply_ago(ago).take_back_on(earlier);
  return earlier.repeats(position_);
}

History::Recurrence History::recurrence() const {
  Recurrence found;
  for (std::size_t ago = kShortestCycle; ago <= reach() && found.before_last == 0; ago += 2) {
    if (stood(ago)) (found.last == 0 ? found.last : found.before_last) = ago;
  }
  return found;
}

std::vector<Move> History::last_moves(std::size_t count) const {
  std::vector<Move> moves;
  moves.reserve(count);
  for (std::size_t ago = count; ago > 0; --ago) moves.push_back(ply_ago(ago).undo.move);
  return moves;
}

std::vector<Move> History::returning_moves(const MoveList& moves) const {
  constexpr std::size_t kNearest = kShortestCycle - 1;
  std::vector<Move> returning;
  const std::size_t farthest = reach();
  if (farthest < kNearest) return returning;

  std::bitset<2048> seen;
  for (std::size_t ago = kNearest; ago <= farthest; ago += 2)
    seen[ply_ago(ago).key_before % seen.size()] = true;
  for (const Move move : moves) {
    const std::uint64_t key = position_.key_after(move);
    if (!seen[key % seen.size()]) continue;
    std::size_t ago = kNearest;
    while (ago <= farthest && ply_ago(ago).key_before != key) ago += 2;
    if (ago <= farthest) returning.push_back(move);
  }
  return returning;
}

}  // namespace qiguan::xiangqi
