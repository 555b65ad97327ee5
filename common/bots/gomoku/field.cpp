#include "common/bots/gomoku/field.hpp"

#include <algorithm>
#include <functional>
#include <random>
#include <utility>

#include "common/gomoku/renju.hpp"

namespace qiguan::gomoku {
namespace {

constexpr std::array<int, kDirectionCount> kCellSteps = {1, kCellsPerRow, kCellsPerRow + 1, 1 - kCellsPerRow};

const auto kStoneKeys = [] {
  std::mt19937_64 random;
  std::array<std::array<std::uint64_t, kCellCount>, 2> keys{};
  for (auto& colour : keys) std::ranges::generate(colour, std::ref(random));
  return keys;
}();
// No stone stands in the margin, so its keys are free.
const std::uint64_t kTurnKey = kStoneKeys[kBlack][kNoCell];

}  // namespace

const Weights& tuned_weights() {
  static constexpr Weights kTuned = {{
#include "common/bots/gomoku/weights.generated.inc"
  }};
  return kTuned;
}

Cell Candidates::take_best() {
  if (size_ == 0) return kNoCell;
  int& best = *std::max_element(ranked_.begin(), ranked_.begin() + size_);
  return static_cast<Cell>(std::exchange(best, ranked_[--size_]) % kCellCount);
}

Field::Field(const Position& position, Rule rule, const Weights& weights)
    : turn_(position.turn),
      has_fouls_(rule == Rule::renju),
      key_(turn_ == kWhite ? kTurnKey : 0),
      tables_{&shape_tables(rule, kBlack), &shape_tables(rule, kWhite)} {
  for (const Colour colour : {kBlack, kWhite}) {
    on_move_[colour] = weights[kTempo].on_move;
    for (int code = 0; code < kShapesCodeCount; ++code) {
      list_terms(code, *tables_[colour], [&](int term) {
        worths_[colour][code].on_move += weights[term].on_move;
        worths_[colour][code].waiting += weights[term].waiting;
      });
    }
  }
  for (int index = 0; index < kPointCount; ++index) {
    const Point point = nth_point(index);
    for (const Direction direction : kDirections) {
      for (int steps = -kLineReach; steps <= kLineReach; ++steps) {
        if (on_board(along(point, direction, steps))) continue;
        for (auto& lines : cells_[cell_of(point)].lines)
          lines[direction] += kBlockedDigit * kDigitWeights[kLineReach + steps];
      }
    }
    open(cell_of(point));
  }
  for (int index = 0; index < kPointCount; ++index) {
    if (const auto stone = position.board.at(nth_point(index))) put(cell_of(nth_point(index)), *stone);
  }
}

bool Field::allows(Colour colour, Cell cell) const {
  return !has_fouls_ || colour == kWhite || foul_at(board_, point_of(cell)) == Foul::none;
}

inline void Field::account(Colour colour, Cell cell, int sign) {
  const Prospect found = prospect(colour, cell);
  const Weight worth = worths_[colour][shapes_code(colour, cell)];
  on_move_[colour] += sign * worth.on_move;
  waiting_[colour] += sign * worth.waiting;
  if (found.threat == Threat::none) return;
  CellSet& set = sets_[colour][static_cast<int>(found.threat)];
  set.words[cell / 64] ^= std::uint64_t{1} << cell % 64;
  set.count += sign;
}

void Field::open(Cell cell) {
  CellState& state = cells_[cell];
  state.empty = true;
  for (const Colour colour : {kBlack, kWhite}) {
    state.shapes[colour] = 0;
    for (const Direction direction : kDirections) {
      state.shapes[colour] += static_cast<int>(tables_[colour]->shapes[state.lines[colour][direction]]) *
                              kShapeWeights[direction];
    }
    account(colour, cell, 1);
  }
}

void Field::tell_neighbours(Cell cell, Colour colour, int sign) {
  for (const Direction direction : kDirections) {
    for (int steps = -kLineReach; steps <= kLineReach; ++steps) {
      const auto neighbour = static_cast<Cell>(cell - steps * kCellSteps[direction]);
      CellState& state = cells_[neighbour];
      // Stones are lifted in the reverse of the order played, so the lines under one are right again by then.
      if (!state.empty) continue;
      const int weight = sign * kDigitWeights[kLineReach + steps];
      const auto update = [&](Colour viewer, int digit) {
        const auto& shapes = tables_[viewer]->shapes;
        std::uint16_t& line = state.lines[viewer][direction];
        const int before = static_cast<int>(shapes[line]);
        line += digit * weight;
        const int change = static_cast<int>(shapes[line]) - before;
        if (change == 0) return;
        account(viewer, neighbour, -1);
        state.shapes[viewer] += change * kShapeWeights[direction];
        account(viewer, neighbour, 1);
      };
      update(colour, kOwnDigit);
      update(opponent(colour), kBlockedDigit);
    }
  }
}

void Field::put(Cell cell, Colour colour) {
  for (const Colour viewer : {kBlack, kWhite}) account(viewer, cell, -1);
  cells_[cell].empty = false;
  board_.place(point_of(cell), colour);
  key_ ^= kStoneKeys[colour][cell];
  tell_neighbours(cell, colour, 1);
}

void Field::play(Cell cell) {
  put(cell, turn_);
  turn_ = opponent(turn_);
  key_ ^= kTurnKey;
}

void Field::take_back(Cell cell) {
  turn_ = opponent(turn_);
  key_ ^= kTurnKey ^ kStoneKeys[turn_][cell];
  board_.remove(point_of(cell));
  tell_neighbours(cell, turn_, -1);
  open(cell);
}

Cell Field::find(Colour colour, Threat threat) const {
  Cell found = kNoCell;
  for_each(colour, threat, [&](Cell cell) {
    if (found == kNoCell && allows(colour, cell)) found = cell;
  });
  return found;
}

void Field::list(Colour colour, Threat threat, Candidates& out) const {
  for_each(colour, threat, [&](Cell cell) { out.add(cell, appeal(cell)); });
}

void Field::list_defences(bool with_counters, Candidates& out) const {
  const Colour attacker = opponent(turn_);
  list(attacker, Threat::open_four, out);
  list(attacker, Threat::four, out);
  if (!with_counters) return;
  for_each(turn_, Threat::four, [&](Cell cell) {
    if (threat(attacker, cell) < Threat::four) out.add(cell, appeal(cell));
  });
}

void Field::list_useful(Candidates& out) const {
  for (Cell cell = cell_of({0, 0}); cell <= cell_of({kSize - 1, kSize - 1}); ++cell) {
    if (is_empty(cell) && (cells_[cell].shapes[kBlack] != 0 || cells_[cell].shapes[kWhite] != 0))
      out.add(cell, appeal(cell));
  }
}

int Field::estimate() const {
  const int lead = (on_move_[turn_] - waiting_[opponent(turn_)]) / kWeightsPerScore;
  return std::clamp(lead, -bots::kLargestEstimate, bots::kLargestEstimate);
}

}  // namespace qiguan::gomoku
