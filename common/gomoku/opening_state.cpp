#include "common/gomoku/opening_state.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdlib>
#include <string>
#include <string_view>
#include <utility>

#include "common/gomoku/symmetry.hpp"

namespace qiguan::gomoku {
namespace {

struct TaskWords {
  std::string_view name;
  std::string_view request;
};

// In the order of Task.
constexpr auto kTaskWords = std::to_array<TaskWords>({
    {"place", "a stone"},
    {"declare", "the number of fifth stones, from declare:1 to declare:8"},
    {"offer", "a fifth stone to be offered, such as offer:h9"},
    {"keep", "the point of one of the offered stones"},
    {"choose", "swap or stay"},
    {"place", "a stone"},
});

const TaskWords& words_of(Task task) {
  return kTaskWords[static_cast<std::size_t>(task)];
}

bool is_in_square(Point point, int width) {
  return std::max(std::abs(point.column - kSize / 2), std::abs(point.row - kSize / 2)) <= width / 2;
}

game::Objection outside_square(int stone, int width) {
  const std::string side = std::to_string(width);
  const std::string where = width == 1 ? "on h8" : "within the central " + side + "x" + side + " points";
  return {"outside_square", "Stone " + std::to_string(stone) + " goes " + where + "."};
}

game::Objection offered_before(Point point, Point earlier) {
  const std::string name = point_name(earlier);
  if (point == earlier) return {"already_offered", name + " is offered already.", {name}};
  return {"symmetrical",
          point_name(point) + " is symmetrical to " + name + ", which is offered already.",
          {name}};
}

}  // namespace

game::Prompt OpeningState::prompt(const Board& board) const {
  std::vector<std::string> offered(offered_.size());
  std::ranges::transform(offered_, offered.begin(), point_name);
  return {std::string(words_of(step().task).name), board.stone_count() + 1, declared_, std::move(offered)};
}

bool OpeningState::is_asked_for(const Move& move) const {
  const Task task = step().task;
  switch (move.verb) {
    case Move::Verb::stone:
      return task == Task::place || task == Task::keep || task == Task::play;
    case Move::Verb::pass:
      return task == Task::play;
    case Move::Verb::swap:
      return step().may_swap && !just_swapped_ && offered_.empty();
    case Move::Verb::stay:
      return task == Task::choose;
    case Move::Verb::declare:
      return task == Task::declare && move.count <= kMostDeclared;
    case Move::Verb::offer:
      return task == Task::offer;
    case Move::Verb::extend:
      break;
  }
  return false;
}

std::optional<game::Objection> OpeningState::objection(const Move& move, const Board& board) const {
  if (forks(move)) return std::nullopt;
  if (!is_asked_for(move))
    return game::Objection{"not_asked",
                           "The opening asks for " + std::string(words_of(step().task).request) + "."};
  if (move.verb == Move::Verb::offer) {
    for (const Point earlier : offered_) {
      if (are_symmetrical(board, earlier, move.point)) return offered_before(move.point, earlier);
    }
  }
  if (move.verb != Move::Verb::stone) return std::nullopt;
  if (step().task == Task::keep && std::ranges::count(offered_, move.point) == 0)
    return game::Objection{"not_offered", point_name(move.point) + " is not among the offered stones."};
  if (!is_in_square(move.point, step().square)) return outside_square(board.stone_count() + 1, step().square);
  return std::nullopt;
}

bool OpeningState::ends_step(const Move& move) const {
  if (move.verb == Move::Verb::swap) return step().task == Task::choose || step().task == Task::play;
  return move.verb != Move::Verb::offer || std::ssize(offered_) + 1 == declared_;
}

OpeningState OpeningState::after(const Move& move) const {
  OpeningState next = *this;
  next.just_swapped_ = move.verb == Move::Verb::swap;
  if (move.verb == Move::Verb::swap) next.swapped_ = !swapped_;
  if (move.verb == Move::Verb::declare) next.declared_ = move.count;
  if (move.verb == Move::Verb::offer) next.offered_.push_back(move.point);
  if (ends_step(move)) next.steps_ = forks(move) ? rule_->fork_steps : steps_.subspan(1);
  return next;
}

}  // namespace qiguan::gomoku
