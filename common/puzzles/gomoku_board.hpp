#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "common/bots/gomoku/field.hpp"
#include "common/puzzles/ranked_moves.hpp"
#include "common/puzzles/solver.hpp"

namespace qiguan::puzzles {

// Gomoku as a ProofSearch needs it.
class GomokuBoard {
 public:
  GomokuBoard(const Puzzle& puzzle, Breadth breadth);

  static MoveCode code_of(std::string_view name);
  static std::string name_of(MoveCode move);

  void play(MoveCode move);
  void take_back();
  std::uint64_t key() const { return field_.key(); }
  static std::uint64_t rulings() { return 0; }

  Standing standing() const { return standing_; }
  bool is_won() const { return standing_ == Standing::won; }
  // With the defender to move: false if no move of his could lose that soon.
  bool may_win_within(int length) const;

  MoveCode finishing_move() const { return field_.find(attacker_, gomoku::Threat::five); }
  void list_attacks(int length, RankedMoves& out) const;
  void list_defences(int within, RankedMoves& out) const;

 private:
  bool is_relevant(gomoku::Cell cell, int length) const;
  void add(gomoku::Cell cell, RankedMoves& out) const;
  void add_all(gomoku::Colour colour, gomoku::Threat threat, RankedMoves& out) const;

  gomoku::Field field_;
  gomoku::Colour attacker_;
  bool has_fouls_;
  Breadth breadth_;
  Standing standing_ = Standing::open;
  std::vector<gomoku::Cell> played_;
};

// How many stones of the colour, itself included, a stone on the empty point would have towards one five.
int stones_towards_five(const gomoku::Field& field, gomoku::Colour colour, gomoku::Cell cell);

}  // namespace qiguan::puzzles
