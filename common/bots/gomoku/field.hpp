#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "common/bots/gomoku/terms.hpp"
#include "common/bots/search/score.hpp"
#include "common/gomoku/board.hpp"

namespace qiguan::gomoku {

// A point of a board with a margin, so that lines need no bounds checks. It is also a move's code.
using Cell = bots::MoveCode;
inline constexpr int kCellsPerRow = kSize + kLineReach;
inline constexpr int kCellCount = 512;
inline constexpr Cell kNoCell = bots::kNoMove;

constexpr Cell cell_of(Point point) {
  return static_cast<Cell>((point.row + kLineReach) * kCellsPerRow + point.column + kLineReach);
}
constexpr Point point_of(Cell cell) {
  return {cell % kCellsPerRow - kLineReach, cell / kCellsPerRow - kLineReach};
}

// Moves to be handed out best first.
class Candidates {
 public:
  void add(Cell cell, int priority) { ranked_[size_++] = priority * kCellCount + cell; }
  // kNoCell when none is left.
  Cell take_best();

 private:
  std::array<int, kPointCount> ranked_;
  int size_ = 0;
};

// A position that keeps up to date what a stone of either colour would make on each empty point.
class Field {
 public:
  Field(const Position& position, Rule rule, const Weights& weights = tuned_weights());

  Colour turn() const { return turn_; }
  const Board& board() const { return board_; }
  std::uint64_t key() const { return key_; }
  bool is_empty(Cell cell) const { return cells_[cell].empty; }
  // Needs an empty point.
  bool allows(Colour colour, Cell cell) const;

  void play(Cell cell);
  // Needs the cell played last.
  void take_back(Cell cell);

  int count(Colour colour, Threat threat) const { return sets_[colour][static_cast<int>(threat)].count; }
  // Where the colour may play to make a five or an open four; kNoCell if nowhere.
  Cell find(Colour colour, Threat threat) const;
  // Adds the points on which the colour would make the threat, fouls included.
  void list(Colour colour, Threat threat, Candidates& out) const;
  // Adds every move that could stop the opponent's open four: the points of his fours, and one's own fours.
  void list_defences(bool with_counters, Candidates& out) const;
  // Adds every point that is of use to either colour.
  void list_useful(Candidates& out) const;

  Threat threat(Colour colour, Cell cell) const { return prospect(colour, cell).threat; }
  // What a point offers the side to move, in attack and defence together.
  int appeal(Cell cell) const {
    return prospect(turn_, cell).value * 5 / 4 + prospect(opponent(turn_), cell).value;
  }
  // For the side to move.
  int estimate() const;
  int shapes_code(Colour colour, Cell cell) const { return cells_[cell].shapes[colour]; }

 private:
  struct CellState {
    std::array<std::array<std::uint16_t, kDirectionCount>, 2> lines{};
    std::array<std::uint16_t, 2> shapes{};
    bool empty = false;
  };
  struct CellSet {
    std::array<std::uint64_t, kCellCount / 64> words{};
    int count = 0;
  };

  Prospect prospect(Colour colour, Cell cell) const {
    return tables_[colour]->prospects[cells_[cell].shapes[colour]];
  }

  template <typename Visit>
  void for_each(Colour colour, Threat threat, Visit visit) const {
    const CellSet& set = sets_[colour][static_cast<int>(threat)];
    for (std::size_t word = 0; set.count > 0 && word < set.words.size(); ++word) {
      for (std::uint64_t bits = set.words[word]; bits != 0; bits &= bits - 1) {
        visit(static_cast<Cell>(word * 64 + std::countr_zero(bits)));
      }
    }
  }

  void put(Cell cell, Colour colour);
  void open(Cell cell);
  void tell_neighbours(Cell cell, Colour colour, int sign);
  void account(Colour colour, Cell cell, int sign);

  Board board_;
  Colour turn_;
  bool has_fouls_;
  std::uint64_t key_;
  std::array<const ShapeTables*, 2> tables_;
  std::array<CellState, kCellCount> cells_{};
  std::array<std::array<CellSet, kThreatCount>, 2> sets_{};
  std::array<std::array<Weight, kShapesCodeCount>, 2> worths_{};  // by colour and shapes code
  std::array<int, 2> on_move_{};                                  // the worth of all a colour's points
  std::array<int, 2> waiting_{};
};

}  // namespace qiguan::gomoku
