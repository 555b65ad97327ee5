#include "server/rooms/battle.hpp"

#include <algorithm>
#include <stdexcept>

namespace qiguan::rooms {

bool Battle::has_moved(int seat) const {
  return std::ranges::find(plies, seat, &Ply::seat) != plies.end();
}

void Battle::add_ply(const std::string& move, std::array<Ms, 2> clocks_after_ms) {
  const game::Uncovered uncovered = game->uncovered_by(move);
  plies.push_back({move.substr(0, move.size() - uncovered.letters().size()), game->names(move).notation,
                   clocks_after_ms, uncovered, turn()});
  game->play(move);
  clocks_ms = clocks_after_ms;
}

void Battle::restore_ply(const std::string& move, std::array<Ms, 2> clocks_after_ms) {
  if (const auto objection = game->objection_to_recorded(move)) {
    throw std::invalid_argument("battle " + id + " holds the illegal move " + move + ". " +
                                objection->message);
  }
  add_ply(move, clocks_after_ms);
}

}  // namespace qiguan::rooms
