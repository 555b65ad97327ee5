#pragma once

#include <cstdint>
#include <iostream>
#include <random>
#include <stdexcept>
#include <string>

#include "common/bots/bots.hpp"
#include "common/catalog.hpp"

namespace qiguan::bench {

// Plays a game from the standard start under the rooms' rules. `choose(situation, seat)` gives an Analysis.
// `seed` decides the draws in a game of chance.
template <typename Choose>
game::Result duel(bots::Situation situation, Choose choose, std::uint64_t seed = 0) {
  std::mt19937_64 chance(seed);
  bots::validate(situation);
  const game::Kind& kind = *game::kind_named(situation.game);
  const auto game = kind.start(situation.rule, kind.standard_fen);
  while (!game->outcome().over()) {
    const std::string move = choose(situation, game->turn()).line.at(0);
    if (const auto objection = game->objection(move))
      throw std::runtime_error(move + " was refused: " + objection->message);
    situation.moves.push_back(move + game->uncover(move, chance()).letters());
    game->play(situation.moves.back());
  }
  const game::Reason reason = game->outcome().reason;
  if (reason == game::Reason::perpetual_check || reason == game::Reason::perpetual_chase) {
    std::cout << "a game was lost by " << name_of(reason) << '\n';
  }
  return game->outcome().result;
}

}  // namespace qiguan::bench
