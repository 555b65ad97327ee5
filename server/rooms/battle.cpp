#include "server/rooms/battle.hpp"

#include <stdexcept>

namespace qiguan::rooms {

void Battle::add_ply(const std::string& move, std::array<Ms, 2> clocks_after_ms) {
  plies.push_back({move, game->names(move).notation, clocks_after_ms});
  game->play(move);
  clocks_ms = clocks_after_ms;
}

void Battle::restore_ply(const std::string& move, std::array<Ms, 2> clocks_after_ms) {
  if (const auto objection = game->objection(move)) {
    throw std::invalid_argument("battle " + id + " holds the illegal move " + move + ". " +
                                objection->message);
  }
  add_ply(move, clocks_after_ms);
}

}  // namespace qiguan::rooms
