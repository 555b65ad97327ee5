#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "common/xiangqi/position.hpp"

namespace qiguan::xiangqi {

// A position with the moves that led to it. Looking back stops at the last capture.
class History {
 public:
  // How many plies ago the present position stood last, and the time before that; 0 for never.
  struct Recurrence {
    std::size_t last = 0;
    std::size_t before_last = 0;
  };

  explicit History(const Position& start) : position_(start) {}

  const Position& position() const { return position_; }
  // Needs a legal move. In a free position, a confined mover may become a roaming piece as it lands.
  void play(Move move, std::optional<PieceKind> becomes = std::nullopt);
  // Needs a move that stands.
  void take_back();

  Recurrence recurrence() const;
  std::vector<Move> last_moves(std::size_t count) const;
  // A quick sieve: keeps all of `moves` that lead to an earlier position, and hardly ever another.
  std::vector<Move> returning_moves(const MoveList& moves) const;

 private:
  struct Ply {
    std::uint64_t key_before;
    Undo undo;
    std::optional<PieceKind> was;  // of a mover that became another piece

    void take_back_on(Position& position) const;
  };

  std::size_t reach() const;
  const Ply& ply_ago(std::size_t plies) const { return plies_[plies_.size() - plies]; }
  bool stood(std::size_t plies_ago) const;

  Position position_;
  std::vector<Ply> plies_;
};

}  // namespace qiguan::xiangqi
