#include "common/puzzles/gomoku_board.hpp"

#include <algorithm>
#include <array>

#include "common/gomoku/fen.hpp"

namespace qiguan::puzzles {
namespace {

using gomoku::Cell;
using gomoku::Threat;

constexpr auto kStonesByShapes = [] {
  constexpr std::array<std::uint8_t, gomoku::kShapeCount> kStones = {0, 1, 2, 2, 3, 3, 4, 4, 5};
  std::array<std::uint8_t, gomoku::kShapesCodeCount> most{};
  for (int code = 1; code < gomoku::kShapesCodeCount; ++code) {
    most[code] = std::max(kStones[code % gomoku::kShapeCount], most[code / gomoku::kShapeCount]);
  }
  return most;
}();

template <typename Visit>
void for_each_empty(const gomoku::Field& field, Visit visit) {
  for (Cell cell = gomoku::cell_of({0, 0}); cell <= gomoku::cell_of({gomoku::kSize - 1, gomoku::kSize - 1});
       ++cell) {
    if (field.is_empty(cell)) visit(cell);
  }
}

}  // namespace

int stones_towards_five(const gomoku::Field& field, gomoku::Colour colour, Cell cell) {
  return kStonesByShapes[field.shapes_code(colour, cell)];
}

GomokuBoard::GomokuBoard(const Puzzle& puzzle, Breadth breadth)
    : field_(gomoku::parse_fen(puzzle.fen), gomoku::rule_named(puzzle.rule)),
      attacker_(field_.turn()),
      has_fouls_(gomoku::rule_named(puzzle.rule) == gomoku::Rule::renju),
      breadth_(breadth) {}

MoveCode GomokuBoard::code_of(std::string_view name) {
  return gomoku::cell_of(gomoku::parse_point(name).value());
}

std::string GomokuBoard::name_of(MoveCode move) {
  return gomoku::point_name(gomoku::point_of(move));
}

void GomokuBoard::play(MoveCode move) {
  if (field_.threat(field_.turn(), move) == Threat::five) {
    standing_ = field_.turn() == attacker_ ? Standing::won : Standing::failed;
  }
  field_.play(move);
  played_.push_back(move);
  if (standing_ == Standing::open && field_.board().stone_count() == gomoku::kPointCount)
    standing_ = Standing::failed;
}

void GomokuBoard::take_back() {
  field_.take_back(played_.back());
  played_.pop_back();
  standing_ = Standing::open;
}

bool GomokuBoard::may_win_within(int length) const {
  if (length > 2 || field_.count(attacker_, Threat::five) > 0) return true;
  return length == 2 && (has_fouls_ || field_.count(attacker_, Threat::open_four) > 0);
}

void GomokuBoard::add(Cell cell, RankedMoves& out) const {
  if (has_fouls_ && !field_.allows(field_.turn(), cell)) return;
  const bool forces = field_.threat(field_.turn(), cell) >= Threat::four;
  out.add(cell,
          std::min(4 * field_.appeal(cell), RankedMoves::kForcing) + (forces ? RankedMoves::kForcing : 0));
}

void GomokuBoard::add_all(gomoku::Colour colour, Threat threat, RankedMoves& out) const {
  if (field_.count(colour, threat) == 0) return;
  gomoku::Candidates cells;
  field_.list(colour, threat, cells);
  while (const Cell cell = cells.take_best()) add(cell, out);
}

// A stone that is in no five that either side could finish in time changes nothing, so a win that began with
// it would be a move shorter without it. That does not hold where it could make or lift a foul.
bool GomokuBoard::is_relevant(Cell cell, int length) const {
  if (breadth_ == Breadth::forcing) return field_.threat(attacker_, cell) != Threat::none;
  return (has_fouls_ && length > 2) ||
         stones_towards_five(field_, attacker_, cell) + length - 1 >= gomoku::kFive ||
         stones_towards_five(field_, opponent(attacker_), cell) + length - 3 >= gomoku::kFive;
}

void GomokuBoard::list_attacks(int length, RankedMoves& out) const {
  if (field_.count(opponent(attacker_), Threat::five) > 0) {
    add_all(opponent(attacker_), Threat::five, out);
  } else if (length == 2 && !has_fouls_) {
    add_all(attacker_, Threat::open_four, out);
  } else {
    for_each_empty(field_, [&](Cell cell) {
      if (is_relevant(cell, length)) add(cell, out);
    });
  }
}

void GomokuBoard::list_defences(int /*within*/, RankedMoves& out) const {
  if (field_.count(opponent(attacker_), Threat::five) > 0) {
    add_all(opponent(attacker_), Threat::five, out);
  } else if (const Cell block = finishing_move(); block != kNoMove && field_.allows(field_.turn(), block)) {
    add(block, out);
  } else {
    for_each_empty(field_, [&](Cell cell) { add(cell, out); });
  }
}

}  // namespace qiguan::puzzles
