#include "common/bots/gomoku/expert/fours.hpp"

namespace qiguan::gomoku::expert {
namespace {

// The points that could share a five with each.
constexpr auto kStars = [] {
  std::array<Spots, kSpotCount> stars{};
  for (int index = 0; index < kPointCount; ++index) {
    for (const Direction direction : kDirections) {
      for (const int steps : {-4, -3, -2, -1, 1, 2, 3, 4}) {
        const Point other = along(nth_point(index), direction, steps);
        if (on_board(other)) stars[spot_of(nth_point(index))].flip(spot_of(other));
      }
    }
  }
  return stars;
}();

}  // namespace

int Fours::win_at_sight(int ply) {
  const Colour mover = grid_.turn();
  const auto win_with = [&](Grade grade, int plies) {
    if (grid_.count(mover, grade) == 0) return 0;
    const Spot spot = grid_.spots(mover, grade).find([&](Spot each) { return grid_.allows(mover, each); });
    if (spot == kNoSpot) return 0;
    lines_.clear(ply + 1);
    lines_.extend(ply, spot);
    return ply + plies;
  };
  if (const int end = win_with(kMakesOpenFour, 3)) return end;
  // A double threat wins unless a four gains the defender time, or a foul spoils it.
  if (grid_.has_fouls(mover) || grid_.has_at_least(opponent(mover), kMakesFour)) return 0;
  if (const int end = win_with(kMakesFourThree, 5)) return end;
  return win_with(kMakesTwoThrees, 5);
}

int Fours::attack(int ply, const Spots& within) {
  const Colour mover = grid_.turn();
  const Colour defender = opponent(mover);
  int end = 0;
  const auto wins = [&](Spot four) { return (end = attack_with(four, ply)) != 0; };
  for (const Grade grade : {kMakesFourThree, kMakesFourAndMore}) {
    if (grid_.count(mover, grade) > 0 && (grid_.spots(mover, grade) & within).find(wins)) return end;
  }
  // A four that leads to no other wins only if its block is a foul.
  if (!grid_.has_fouls(defender)) return 0;
  const auto may_be_foul = [&](Spot block) { return grid_.entry(defender, block).may_be_foul; };
  grid_.spots(mover, kMakesFour).find([&](Spot four) {
    return grid_.completions(mover, four).find(may_be_foul) && wins(four);
  });
  return end;
}

int Fours::attack_with(Spot four, int ply) {
  const Colour mover = grid_.turn();
  if (--fours_left_ < 0 || ply >= bots::kMaxPly - 4 || !grid_.allows(mover, four) || !meter_.admit())
    return 0;
  grid_.play(four);
  const Spot block = grid_.spots(mover, kMakesFive).first();
  int end = ply + 3;
  lines_.clear(ply + 1);
  if (grid_.count(mover, kMakesFive) == 1 && grid_.allows(grid_.turn(), block)) {
    grid_.play(block);
    end = after_block(ply + 2, four);
    grid_.take_back();
    if (end != 0) lines_.extend(ply + 1, block);
  }
  grid_.take_back();
  if (end != 0) lines_.extend(ply, four);
  return end;
}

int Fours::after_block(int ply, Spot four) {
  const Colour mover = grid_.turn();
  if (const int fives = grid_.count(opponent(mover), kMakesFive)) {
    const Spot block = grid_.spots(opponent(mover), kMakesFive).first();
    return fives == 1 && grid_.entry(mover, block).grade >= kMakesFour ? attack_with(block, ply) : 0;
  }
  if (const int end = win_at_sight(ply)) return end;
  // A four that owes nothing to the last could as well have been made before it.
  return attack(ply, kStars[four]);
}

Spot start_of_win_by_fours(Grid& grid) {
  if (grid.can_either_make_five()) return kNoSpot;
  const bots::Budget budget;
  bots::Meter meter(budget);
  bots::BestLines lines;
  Fours fours(grid, lines, meter);
  return fours.win_at_sight(0) != 0 || fours.win_by_fours(0) != 0 ? lines.from(0).front() : kNoSpot;
}

}  // namespace qiguan::gomoku::expert
