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
  if (!terms.opening.empty() && !kind->opening_named(terms.opening))
    throw std::invalid_argument("there is no opening " + terms.opening + " in " + terms.game);
}

CopyableGame::CopyableGame(const Terms& terms) {
  require_known_game(terms);
  const game::Kind& kind = *game::kind_named(terms.game);
  const game::Opening* opening = kind.opening_named(terms.opening);
  game_ = opening ? opening->start() : kind.start(terms.rule, terms.start_fen);
}

game::Outcome CopyableGame::outcome_after(std::string_view move) const {
  game_->play(move);
  const game::Outcome outcome = game_->outcome();
  game_->take_back();
  return outcome;
}

}  // namespace qiguan::rooms
