#include "server/rooms/copyable_game.hpp"

#include <algorithm>
#include <stdexcept>

#include "common/catalog.hpp"

namespace qiguan::rooms {

void require_known_game(const Terms& terms) {
  const game::Kind* kind = game::kind_named(terms.game);
  if (!kind || std::count(kind->rules.begin(), kind->rules.end(), terms.rule) == 0) {
    throw std::invalid_argument("there is no game " + terms.game + " with the rule " + terms.rule);
  }
}

CopyableGame::CopyableGame(const Terms& terms) {
  require_known_game(terms);
  game_ = game::kind_named(terms.game)->start(terms.rule, terms.start_fen);
}

game::Outcome CopyableGame::outcome_after(std::string_view move) const {
  game_->play(move);
  const game::Outcome outcome = game_->outcome();
  game_->take_back();
  return outcome;
}

}  // namespace qiguan::rooms
