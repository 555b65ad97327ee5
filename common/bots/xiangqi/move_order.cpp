#include "common/bots/xiangqi/move_order.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "common/bots/xiangqi/exchange.hpp"
#include "common/bots/xiangqi/terms.hpp"

namespace qiguan::xiangqi {
namespace {

int arrival_of(const Position& position, Move move) {
  return position.at(move.from).kind() * kPointCount + point_index(move.to);
}

}  // namespace

int Experience::merit(const Path& path, Move move) const {
  const Side side = path.position().turn();
  const int arrival = arrival_of(path.position(), move);
  int sum = by_points_[side][point_index(move.from)][point_index(move.to)];
  for (int back = 0; back < 2; ++back) {
    if (const auto earlier = path.move_ago(back + 1))
      sum += by_earlier_move_[back][point_index(earlier->to)][side][arrival];
  }
  return sum;
}

void Experience::adjust(const Path& path, Move move, int change) {
  const auto nudge = [change](std::int16_t& value) { value += change - value * std::abs(change) / kLimit; };
  const Side side = path.position().turn();
  const int arrival = arrival_of(path.position(), move);
  nudge(by_points_[side][point_index(move.from)][point_index(move.to)]);
  for (int back = 0; back < 2; ++back) {
    if (const auto earlier = path.move_ago(back + 1))
      nudge(by_earlier_move_[back][point_index(earlier->to)][side][arrival]);
  }
}

void Experience::learn(const Path& path, Move best, std::span<const Move> failed, int depth) {
  auto& killers = killers_[path.ply()];
  if (killers[0] != best) killers = {best, killers[0]};
  const int change = std::min(140 * depth - 60, 1400);
  adjust(path, best, change);
  for (const Move move : failed) adjust(path, move, -change);
}

MovePicker::MovePicker(Path& path, const Experience& experience, const MoveList& moves, bots::MoveCode first)
    : path_(path), experience_(experience), size_(moves.size()) {
  const auto end = std::ranges::copy(moves, moves_.begin()).out;
  if (const auto found = std::find(moves_.begin(), end, move_of(first)); found != end) {
    std::swap(*found, moves_[0]);
    ranks_[ranked_++] = kFirst;
  }
}

// Put off until the table's move has failed, since mostly it does not.
void MovePicker::rank_the_rest() {
  const Position& position = path_.position();
  for (; ranked_ < size_; ++ranked_) {
    const Move move = moves_[ranked_];
    if (const Piece victim = position.at(move.to)) {
      ranks_[ranked_] =
          kCapture + 16 * kPlainValues[victim.kind()] - kPlainValues[position.at(move.from).kind()];
    } else {
      ranks_[ranked_] =
          experience_.merit(path_, move) + (experience_.is_killer(path_.ply(), move) ? kKiller : 0);
    }
  }
}

std::optional<Move> MovePicker::next() {
  if (taken_ == size_) return std::nullopt;
  if (taken_ == ranked_) rank_the_rest();
  while (true) {
    const auto best = std::max_element(ranks_.begin() + taken_, ranks_.begin() + ranked_) - ranks_.begin();
    std::swap(ranks_[taken_], ranks_[best]);
    std::swap(moves_[taken_], moves_[best]);
    const Move move = moves_[taken_];
    Position& position = path_.position();
    const bool may_lose =
        ranks_[taken_] != kFirst && ranks_[taken_] > kCapture / 2 &&
        kPlainValues[position.at(move.from).kind()] > kPlainValues[position.at(move.to).kind()];
    // A cannon for a horse counts as even.
    if (!may_lose || exchange_gain(position, move) >= kPlainValues[kHorse] - kPlainValues[kCannon])
      return moves_[taken_++];
    ranks_[taken_] += kLosingCapture - kCapture;
  }
}

}  // namespace qiguan::xiangqi
