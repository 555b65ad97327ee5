#include "common/bots/gomoku/threat_search.hpp"

#include <algorithm>
#include <cstdlib>

namespace qiguan::gomoku {
namespace {

bool could_share_a_five(Cell a, Cell b) {
  const int columns = std::abs(point_of(a).column - point_of(b).column);
  const int rows = std::abs(point_of(a).row - point_of(b).row);
  return std::max(columns, rows) < kFive && (columns == 0 || rows == 0 || columns == rows);
}

}  // namespace

// A threat that owes nothing to the last two could as well have been made before them.
bool ThreatSearch::Attack::is_continued_by(Cell cell) const {
  return last == kNoCell || could_share_a_five(cell, last) ||
         (before_last != kNoCell && could_share_a_five(cell, before_last));
}

std::optional<int> ThreatSearch::attack(int ply, Attack so_far) {
  const Colour attacker = field_.turn();
  const Colour defender = opponent(attacker);
  lines_.clear(ply);
  if (ply >= bots::kMaxPly - 2) return std::nullopt;
  const auto finish = [&](Cell cell, int plies) {
    lines_.clear(ply + 1);
    lines_.extend(ply, cell);
    return ply + plies;
  };
  if (const Cell five = field_.find(attacker, Threat::five)) return finish(five, 1);
  if (const Cell block = field_.find(defender, Threat::five)) return attack_with(block, ply, so_far);
  if (const Cell open_four = field_.find(attacker, Threat::open_four)) return finish(open_four, 3);

  Candidates threats;
  if (so_far.effort > 0) field_.list(attacker, Threat::four, threats);
  if (limits_.with_threes && so_far.effort >= kThreeEffort) field_.list(attacker, Threat::three, threats);
  while (const Cell cell = threats.take_best()) {
    if (!so_far.is_continued_by(cell)) continue;
    const int effort = field_.threat(attacker, cell) == Threat::four ? 1 : kThreeEffort;
    if (const auto end = attack_with(cell, ply, {so_far.effort - effort, cell, so_far.last})) return end;
  }
  return std::nullopt;
}

std::optional<int> ThreatSearch::attack_with(Cell cell, int ply, Attack so_far) {
  if (--limits_.nodes < 0 || !field_.allows(field_.turn(), cell) || !meter_.admit()) return std::nullopt;
  field_.play(cell);
  const std::optional<int> end = defend(ply + 1, so_far);
  field_.take_back(cell);
  if (end) lines_.extend(ply, cell);
  return end;
}

std::optional<int> ThreatSearch::defend(int ply, Attack so_far) {
  const Colour defender = field_.turn();
  const Colour attacker = opponent(defender);
  lines_.clear(ply);
  if (field_.count(defender, Threat::five) > 0) return std::nullopt;

  Candidates defences;
  int longest = ply + 2;
  if (field_.count(attacker, Threat::five) > 0) {
    field_.list(attacker, Threat::five, defences);
  } else if (field_.find(attacker, Threat::open_four) && !field_.find(defender, Threat::open_four)) {
    field_.list_defences(true, defences);
    longest = ply + 4;
  } else {
    return std::nullopt;
  }
  while (const Cell cell = defences.take_best()) {
    if (!field_.allows(defender, cell)) continue;
    if (!meter_.admit()) return std::nullopt;
    --limits_.nodes;
    field_.play(cell);
    const std::optional<int> end = attack(ply + 1, so_far);
    field_.take_back(cell);
    if (!end) return std::nullopt;
    if (*end >= longest) lines_.extend(ply, cell);
    longest = std::max(longest, *end);
  }
  return longest;
}

}  // namespace qiguan::gomoku
