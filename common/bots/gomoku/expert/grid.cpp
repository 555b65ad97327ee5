#include "common/bots/gomoku/expert/grid.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <random>

#include "common/gomoku/renju.hpp"

namespace qiguan::gomoku::expert {
namespace {

// Those of kNoSpot stand for the turn.
const auto kSpotKeys = [] {
  std::mt19937_64 random;
  std::array<std::array<std::uint64_t, kSpotCount>, 2> keys{};
  for (auto& colour : keys) std::ranges::generate(colour, std::ref(random));
  return keys;
}();

constexpr std::array<std::uint64_t, kGradeCount> kCountUnits = {
    0, 1, 1ULL << 8, 1ULL << 16, 1ULL << 24, 1ULL << 32, 1ULL << 40, 1ULL << 48, 1ULL << 56};

constexpr int line_through(Spot spot, Direction direction) {
  const auto [column, row] = point_at(spot);
  return std::array{row, column, column - row + kSize - 1, column + row}[direction];
}

constexpr int place_of(Spot spot, Direction direction) {
  return direction == kUp ? point_at(spot).row : point_at(spot).column;
}

// Of the places from `start` to before `end`.
std::uint64_t patterns_within(const std::uint64_t* stretches, unsigned stones, int start, int end) {
  const unsigned past_end = 1U << end;
  return stretches[((stones & (past_end - 1)) | past_end) >> start] << 4 * start;
}

}  // namespace

Grid::Grid(const Position& position, Rule rule)
    : turn_(position.turn),
      renju_(rule == Rule::renju),
      models_(trained_models(rule)),
      entries_{models_[kBlack]->entries(), models_[kWhite]->entries()},
      stretches_{stretch_patterns(rule == Rule::freestyle).data(),
                 stretch_patterns(rule != Rule::standard).data()},
      states_(1) {
  State& state = states_.back();
  state.key = turn_ == kWhite ? kSpotKeys[kBlack][kNoSpot] : 0;
  for (int index = 0; index < kPointCount; ++index) {
    const Spot spot = spot_of(nth_point(index));
    state.empty.flip(spot);
    for (const Direction direction : kDirections)
      lines_[direction][line_through(spot, direction)].off_board ^= 1U << place_of(spot, direction);
  }
  state.empty.for_each([&](Spot spot) {
    for (const Colour colour : {kBlack, kWhite}) {
      std::array<std::uint64_t, kDirectionCount> own_place{};
      for (const Direction direction : kDirections) {
        Line& line = lines_[direction][line_through(spot, direction)];
        line.patterns[colour] = patterns_within(stretches_[colour], 0, std::countr_one(line.off_board),
                                                16 - std::countl_one(line.off_board));
        own_place[direction] = line.patterns[colour] & std::uint64_t{15} << 4 * place_of(spot, direction);
      }
      spread(colour, spot, own_place);
    }
  });
  for (int index = 0; index < kPointCount; ++index) {
    if (const auto stone = position.board.at(nth_point(index))) put(spot_of(nth_point(index)), *stone);
  }
}

std::uint64_t Grid::key_after(Spot spot) const {
  return key() ^ kSpotKeys[turn_][spot] ^ kSpotKeys[kBlack][kNoSpot];
}

bool Grid::is_foul(Spot spot) const {
  return foul_at(board_, point_at(spot)) != Foul::none;
}

// Takes the bits in which the patterns of the four lines through `spot` have changed.
void Grid::spread(Colour viewer, Spot spot, const std::array<std::uint64_t, kDirectionCount>& differences) {
  Side& side = states_.back().sides[viewer];
  const Model::Entry* entries = entries_[viewer];
  std::uint64_t counts = side.counts;
  const Model::Worth* worths = model(viewer).worths();
  Units on_move = side.on_move;
  Units waiting = side.waiting;
  const auto alter = [&](Spot altered, unsigned bits) {
    Cross& code = side.crosses[altered];
    const Model::Entry& before = entries[code];
    const Model::Entry& after = entries[code ^= bits];
    (on_move += worths[after.worth].on_move) -= worths[before.worth].on_move;
    (waiting += worths[after.worth].waiting) -= worths[before.worth].waiting;
    counts += kCountUnits[after.grade] - kCountUnits[before.grade];
    side.grades[altered] = after.grade;
  };
  unsigned own_bits = 0;
#pragma GCC unroll 4
  for (const Direction direction : kDirections) {
    const int place = place_of(spot, direction);
    own_bits |= (differences[direction] >> 4 * place & 15) << 4 * direction;
    const std::uint64_t others = differences[direction] & ~(std::uint64_t{15} << 4 * place);
    const std::uint64_t halves = others | others >> 2;
    for (std::uint64_t marks = (halves | halves >> 1) & 0x1111'1111'1111'1111; marks != 0;
         marks &= marks - 1) {
      const int shift = std::countr_zero(marks);
      alter(spot + ((shift >> 2) - place) * kSpotSteps[direction], (others >> shift & 15) << 4 * direction);
    }
  }
  alter(spot, own_bits);
  side.counts = counts;
  side.on_move = on_move;
  side.waiting = waiting;
}

void Grid::put(Spot spot, Colour colour) {
  State& state = states_.back();
  state.key ^= kSpotKeys[colour][spot];
  state.empty.flip(spot);
  if (renju_) board_.place(point_at(spot), colour);
  const Colour other = opponent(colour);
  std::array<std::uint64_t, kDirectionCount> gains{};
  std::array<std::uint64_t, kDirectionCount> losses{};
#pragma GCC unroll 4
  for (const Direction direction : kDirections) {
    Line& line = lines_[direction][line_through(spot, direction)];
    state.lines_before[direction] = line;
    const int place = place_of(spot, direction);
    const auto renew = [&](Colour viewer, const auto& patterns_of_stretch) {
      const unsigned closed = line.off_board | line.stones[opponent(viewer)];
      const int start = static_cast<int>(std::bit_width(closed & ((1U << place) - 1)));
      const int end = place + 1 + std::countr_zero(closed >> (place + 1));
      const std::uint64_t within = (std::uint64_t{1} << 4 * end) - (std::uint64_t{1} << 4 * start);
      const std::uint64_t difference = (line.patterns[viewer] & within) ^ patterns_of_stretch(start, end);
      line.patterns[viewer] ^= difference;
      return difference;
    };
    line.stones[colour] |= 1U << place;
    gains[direction] = renew(colour, [&](int start, int end) {
      return patterns_within(stretches_[colour], line.stones[colour], start, end);
    });
    losses[direction] = renew(other, [&](int start, int end) {
      return patterns_within(stretches_[other], line.stones[other], start, place) |
             patterns_within(stretches_[other], line.stones[other], place + 1, end);
    });
  }
  spread(colour, spot, gains);
  spread(other, spot, losses);
}

void Grid::play(Spot spot) {
  states_.push_back(now());
  states_.back().key ^= kSpotKeys[kBlack][kNoSpot];
  states_.back().last_moves[turn_] = spot;
  if (spot != kNoSpot) put(spot, turn_);
  turn_ = opponent(turn_);
}

void Grid::take_back() {
  turn_ = opponent(turn_);
  if (const Spot spot = last_move(turn_)) {
    if (renju_) board_.remove(point_at(spot));
#pragma GCC unroll 4
    for (const Direction direction : kDirections)
      lines_[direction][line_through(spot, direction)] = now().lines_before[direction];
  }
  states_.pop_back();
}

Spots Grid::completions(Colour colour, Spot spot) const {
  Spots found;
  for (const Direction direction : kDirections) {
    if (pattern_in(cross(colour, spot), direction) < kFour) continue;
    const std::uint64_t patterns = lines_[direction][line_through(spot, direction)].patterns[colour];
    const int place = place_of(spot, direction);
    for (int other = std::max(place - 4, 0); other <= std::min(place + 4, kSize - 1); ++other) {
      if (other != place && (patterns >> 4 * other & 15) >= kFour)
        found.flip(spot + (other - place) * kSpotSteps[direction]);
    }
  }
  return found;
}

// A point that may be a foul is left out, as a stone far from it can make it one.
bool Grid::is_threatened() const {
  const Colour attacker = opponent(turn_);
  return count(attacker, kMakesOpenFour) > 0 && spots(attacker, kMakesOpenFour).find([&](Spot spot) {
    return !entry(attacker, spot).may_be_foul;
  }) != kNoSpot;
}

Spots Grid::blocks() const {
  const Colour attacker = opponent(turn_);
  Spots common = empty();
  spots(attacker, kMakesOpenFour).for_each([&](Spot spot) {
    if (entry(attacker, spot).may_be_foul) return;
    Spots stops = completions(attacker, spot);
    stops.flip(spot);
    common = common & stops;
  });
  return common;
}

int Grid::stance(Colour colour) const {
  const int threes = count(colour, kMakesThree);
  const int fours = has_at_least(colour, kMakesFour) + has_at_least(colour, kMakesFourAndMore) +
                    has_at_least(colour, kMakesFourThree);
  return (threes > 0) + (threes > 4) + (threes > 8) + 4 * fours + 16 * (count(colour, kMakesTwoThrees) > 0);
}

int Grid::estimate() const {
  const Colour other = opponent(turn_);
  Units units = now().sides[turn_].on_move;
  units += now().sides[other].waiting;
  units += model(turn_).input(kBias);
  units += model(turn_).input(kOwnStance + stance(turn_));
  units += model(turn_).input(kOtherStance + stance(other));
  return std::clamp(units.score(), -kLargestEstimate, kLargestEstimate);
}

}  // namespace qiguan::gomoku::expert
