#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "common/bots/xiangqi/path.hpp"
#include "common/bots/xiangqi/point_set.hpp"

namespace qiguan::xiangqi {

// Which quiet moves have refuted others so far. It takes 0.5 MB, so it belongs on the heap.
class Experience {
 public:
  // Within ±3 * kLimit.
  int merit(const Path& path, Move move) const;
  bool is_killer(int ply, Move move) const { return killers_[ply][0] == move || killers_[ply][1] == move; }
  // `best` refuted the last move, after the quiet moves in `failed` did not.
  void learn(const Path& path, Move best, std::span<const Move> failed, int depth);

  static constexpr int kLimit = 8192;

 private:
  static constexpr int kArrivals = kPieceKindCount * kPointCount;
  using ByArrival = std::array<std::array<std::int16_t, kArrivals>, 2>;

  void adjust(const Path& path, Move move, int change);

  std::array<std::array<std::array<std::int16_t, kPointCount>, kPointCount>, 2> by_points_{};
  // After the opponent's last move, and after one's own.
  std::array<std::array<ByArrival, kPointCount>, 2> by_earlier_move_{};
  std::array<std::array<Move, 2>, bots::kMaxPly + 1> killers_{};
};

// Hands out moves best guess first: the table's move, captures that do not lose material, killers, other
// quiet moves by merit, losing captures.
class MovePicker {
 public:
  MovePicker(Path& path, const Experience& experience, const MoveList& moves, bots::MoveCode first);

  std::optional<Move> next();
  // About the move handed out last.
  bool loses_material() const { return ranks_[taken_ - 1] < kLosingCapture / 2; }

 private:
  static constexpr int kFirst = 4'000'000;
  static constexpr int kCapture = 2'000'000;
  static constexpr int kKiller = 100'000;
  static constexpr int kLosingCapture = -kCapture;

  void rank_the_rest();

  Path& path_;
  const Experience& experience_;
  std::array<Move, 128> moves_;
  std::array<int, 128> ranks_;
  std::size_t size_;
  std::size_t taken_ = 0;
  std::size_t ranked_ = 0;
};

}  // namespace qiguan::xiangqi
