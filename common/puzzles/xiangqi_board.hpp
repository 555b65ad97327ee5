#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/puzzles/ranked_moves.hpp"
#include "common/puzzles/solver.hpp"
#include "common/xiangqi/ruling.hpp"

namespace qiguan::puzzles {

// Xiangqi as a ProofSearch needs it.
class XiangqiBoard {
 public:
  XiangqiBoard(const Puzzle& puzzle, Breadth breadth);

  static MoveCode code_of(std::string_view name);
  static std::string name_of(MoveCode move);

  void play(MoveCode move);
  void take_back();
  std::uint64_t key() const { return history_.position().key() ^ plies_.back().repeats; }
  // How often the moves before a position have ended the game or barred a move.
  std::uint64_t rulings() const { return rulings_; }

  // A side without moves may still count as open.
  Standing standing();
  bool is_won();
  static bool may_win_within(int /*length*/) { return true; }

  MoveCode finishing_move();
  void list_attacks(int length, RankedMoves& out);
  void list_defences(int within, RankedMoves& out);

 private:
  struct Ply {
    std::uint64_t repeats = 0;  // a hash of the positions that have stood twice
    bool futile = false;
  };

  bool defender_offends_in(std::size_t lap) const;
  bool history_matters() const;
  xiangqi::Ruling ruling();
  xiangqi::MoveList playable();
  Standing standing_of(game::Outcome outcome) const;

  xiangqi::History history_;
  xiangqi::Rule rule_;
  xiangqi::Side attacker_;
  Breadth breadth_;
  std::optional<int> wanted_lead_;
  std::vector<Ply> plies_;
  std::uint64_t rulings_ = 0;
};

}  // namespace qiguan::puzzles
