#include <algorithm>
#include <array>
#include <set>

#include "common/gomoku/fen.hpp"
#include "common/puzzles/gomoku_board.hpp"
#include "common/puzzles/themes.hpp"

namespace qiguan::puzzles {
namespace {

// The name of what a stone on the point would make along two lines at once, or nothing.
const char* fork_at(const gomoku::Field& field, gomoku::Cell cell) {
  using gomoku::Shape;
  std::array<Shape, gomoku::kDirectionCount> shapes{};
  std::ranges::transform(gomoku::kShapeWeights, shapes.begin(), [&](int weight) {
    return static_cast<Shape>(field.shapes_code(field.turn(), cell) / weight % gomoku::kShapeCount);
  });
  if (std::ranges::max(shapes) > Shape::four) return nullptr;
  const auto fours = std::ranges::count(shapes, Shape::four);
  const auto threes = std::ranges::count(shapes, Shape::open_three);
  if (fours + threes < 2) return nullptr;
  if (fours == 0) return "double_three";
  return fours == 1 ? "four_three" : "double_four";
}

}  // namespace

Traits gomoku_traits(const Puzzle& puzzle) {
  using gomoku::Threat;
  gomoku::Field field(gomoku::parse_fen(puzzle.fen), gomoku::rule_named(puzzle.rule));
  const gomoku::Colour attacker = field.turn();
  Traits traits{.choices = field.count(attacker, Threat::four) + field.count(attacker, Threat::three) / 2};
  std::set<std::string> seen;
  for (const std::string& move : puzzle.line) {
    const gomoku::Cell cell = GomokuBoard::code_of(move);
    if (field.turn() == attacker) {
      const Threat threat = field.threat(attacker, cell);
      const bool blocks = field.threat(opponent(attacker), cell) == Threat::five;
      if (const char* fork = fork_at(field, cell)) seen.insert(fork);
      if (threat < Threat::four && !blocks) ++traits.quiet_moves;
      if (threat == Threat::none && !blocks) seen.insert("quiet_move");
    }
    field.play(cell);
  }
  if (puzzle.goal != Goal::mate) return traits;
  traits.themes = {traits.quiet_moves == 0 ? "fours" : "threes"};
  traits.themes.insert(traits.themes.end(), seen.begin(), seen.end());
  return traits;
}

}  // namespace qiguan::puzzles
