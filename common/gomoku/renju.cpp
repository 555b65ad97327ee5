#include "common/gomoku/renju.hpp"

#include <array>
#include <bit>

#include "common/gomoku/lines.hpp"

namespace qiguan::gomoku {
namespace {

constexpr unsigned bit_run(int first, int count) {
  return ((1U << count) - 1) << first;
}
constexpr unsigned flanks(int first, int count) {
  return 1U << (first - 1) | 1U << (first + count);
}

// The one point of `run` that Black lacks, if it is empty; otherwise 0.
constexpr unsigned sole_gap(Window window, unsigned run) {
  const unsigned missing = run & ~window.own;
  return (missing & (missing - 1)) == 0 ? missing & window.empty : 0;
}

// A straight four can be completed at either end, but is the same four stones and counts once.
int count_fours(Window window) {
  int fours = 0;
  unsigned counted = 0;
  for (int first = Window::kCentre - 4; first <= Window::kCentre; ++first) {
    const unsigned run = bit_run(first, kFive);
    if (sole_gap(window, run) == 0 || (window.own & flanks(first, kFive)) != 0) continue;
    if ((window.own & run) != counted) ++fours;
    counted = window.own & run;
  }
  return fours;
}

// The points that would make a straight four through the centre: four in a row, and exactly five at each end.
unsigned straight_four_points(Window window) {
  unsigned points = 0;
  for (int first = Window::kCentre - 3; first <= Window::kCentre; ++first) {
    const bool open = (flanks(first, 4) & ~window.empty) == 0 && (flanks(first - 1, 6) & window.own) == 0;
    if (open) points |= sole_gap(window, bit_run(first, 4));
  }
  return points;
}

// What a black stone makes, before asking whether its threes are real.
struct Shapes {
  bool five = false;
  bool overline = false;
  int fours = 0;
  int threes = 0;
  std::array<unsigned, kDirectionCount> three_completions{};  // as bits of each line's window
};

Shapes shapes_at(const Board& board, Point point) {
  Shapes shapes;
  for (const Direction direction : kDirections) {
    const Window window = board.window(point, direction, kBlack);
    const unsigned others = window.own ^ 1U << Window::kCentre;
    if ((others & (others - 1)) == 0) continue;  // every shape takes at least two more stones
    const int length = row_length(window);
    shapes.five |= length == kFive;
    shapes.overline |= length > kFive;
    shapes.fours += count_fours(window);
    shapes.three_completions[direction] = straight_four_points(window);
    if (shapes.three_completions[direction] != 0) ++shapes.threes;
  }
  return shapes;
}

// Tells real threes from false ones by trying stones on its own copy of the board.
class ThreeJudge {
 public:
  ThreeJudge(const Board& board, int trial_stone_limit) : board_(board), trials_left_(trial_stone_limit) {}

  bool proves_double_three(Point point, const Shapes& shapes) {
    return is_double_three(point, shapes) && trials_left_ >= 0;
  }

 private:
  bool is_double_three(Point point, const Shapes& shapes) {
    if (shapes.threes < 2) return false;
    board_.place(point, kBlack);
    int real = 0;
    int untested = shapes.threes;
    for (const Direction direction : kDirections) {
      if (real == 2 || real + untested < 2) break;
      if (shapes.three_completions[direction] == 0) continue;
      --untested;
      if (can_complete(point, direction, shapes.three_completions[direction])) ++real;
    }
    board_.remove(point);
    return real == 2;
  }

  bool can_complete(Point centre, Direction direction, unsigned completions) {
    for (; completions != 0; completions &= completions - 1) {
      if (--trials_left_ < 0) return false;
      const Point point = along(centre, direction, std::countr_zero(completions) - Window::kCentre);
      const Shapes shapes = shapes_at(board_, point);
      if (!shapes.five && !shapes.overline && shapes.fours < 2 && !is_double_three(point, shapes))
        return true;
    }
    return false;
  }

  Board board_;
  int trials_left_;
};

}  // namespace

Foul foul_at(const Board& board, Point point, int trial_stone_limit) {
  const Shapes shapes = shapes_at(board, point);
  if (shapes.five) return Foul::none;
  if (shapes.overline) return Foul::overline;
  if (shapes.fours >= 2) return Foul::double_four;
  if (shapes.threes < 2) return Foul::none;
  return ThreeJudge(board, trial_stone_limit).proves_double_three(point, shapes) ? Foul::double_three
                                                                                 : Foul::none;
}

}  // namespace qiguan::gomoku
