#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "common/bots/xiangqi/path.hpp"
#include "common/bots/xiangqi/point_set.hpp"

namespace qiguan::xiangqi {

// Which moves have refuted others so far. It takes 1.1 MB, so it belongs on the heap.
class Experience {
  using ByArrival = std::array<std::int16_t, kNoArrival>;
  // The earlier moves whose continuations are remembered: the opponent's last, and one's own last two.
  static constexpr std::array<int, 3> kPliesBack = {1, 2, 4};

 public:
  // The merits of the quiet moves in one position.
  class Merits {
   public:
    Merits(const Experience& experience, const Path& path);

    int of(Piece piece, Move move) const {
      const int arrival = arrival_of(piece, move.to);
      return by_points_[point_index(move.from)][point_index(move.to)] + (*after_[0])[arrival] +
             ((*after_[1])[arrival] * 3 + (*after_[2])[arrival]) / 4;
    }

   private:
    const std::array<std::array<std::int16_t, kPointCount>, kPointCount>& by_points_;
    std::array<const ByArrival*, kPliesBack.size()> after_;
  };

  // Within ±3 * kLimit.
  int merit(const Path& path, Move move) const {
    const Piece piece = path.position().at(move.from);
    const Piece victim = path.position().at(move.to);
    return victim ? captures_[victim.kind()][arrival_of(piece, move.to)]
                  : Merits(*this, path).of(piece, move);
  }
  bool is_killer(int ply, Move move) const { return killers_[ply][0] == move || killers_[ply][1] == move; }
  // `best` refuted the last move, after the moves in `failed` did not.
  void learn(const Path& path, Move best, std::span<const Move> failed, int depth);
  // The last move, which took nothing, had no good reply.
  void credit_last_move(const Path& path, int depth);
  void forget_killers(int ply) { killers_[ply] = {}; }

  static constexpr int kLimit = 8192;

 private:
  void adjust(const Path& path, Move move, int change);
  // For a quiet move that comes `plies_ago` before the end of the path.
  void adjust_quiet(const Path& path, int plies_ago, Side side, Move move, int arrival, int change);

  std::array<std::array<std::array<std::int16_t, kPointCount>, kPointCount>, 2> by_points_{};
  std::array<ByArrival, kNoArrival + 1> continuations_{};
  std::array<ByArrival, kPieceKindCount> captures_{};
  std::array<std::array<Move, 2>, bots::kMaxPly + 2> killers_{};
};

// Hands out moves best guess first: the table's move, captures that do not lose material, quiet moves by
// merit, losing captures. Each kind is ranked only when its turn comes, since mostly it does not.
class MovePicker {
 public:
  MovePicker(Path& path, const Experience& experience, const MoveList& moves, bots::MoveCode first);

  std::optional<Move> next();
  // About the move handed out last.
  bool loses_material() const { return stage_ == Stage::losing_captures; }
  // Hands out no more quiet moves.
  void skip_quiet_moves() { skips_quiet_moves_ = true; }
  // Whether the opponent may attack the point. It is known only while quiet moves are handed out.
  bool may_be_attacked(Square square) const { return (attacked_ & kPoint[square]) != 0; }

 private:
  enum class Stage : std::uint8_t { first, captures, quiet_moves, losing_captures };

  void rank_captures();
  void rank_quiet_moves();
  void add(int index, int rank) { ranked_[ranked_count_++] = rank * 256 + index; }
  int take_best();

  const Path& path_;
  const Experience& experience_;
  MoveList moves_;
  std::optional<Move> first_;
  Stage stage_ = Stage::first;
  bool skips_quiet_moves_ = false;
  PointSet attacked_ = ~PointSet{0};
  // A rank above the move's index, so that the largest number is the best move.
  std::array<int, 128> ranked_;
  int ranked_count_ = 0;
  std::array<Move, 128> losing_;
  int losing_count_ = 0;
  int losing_taken_ = 0;
};

}  // namespace qiguan::xiangqi
