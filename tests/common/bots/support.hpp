#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "common/bots/bots.hpp"
#include "common/catalog.hpp"
#include "tests/common/game/support.hpp"

namespace qiguan::testing {

// Needs the rule filled in.
inline std::unique_ptr<game::Game> game_of(const bots::Situation& situation) {
  const game::Kind& kind = *game::kind_named(situation.game);
  auto game = kind.start(situation.rule, situation.start.empty() ? kind.standard_fen : situation.start);
  play_all(*game, situation.moves);
  return game;
}

inline bots::Analysis analysed(const bots::Situation& situation, std::uint64_t nodes = 20'000) {
  return bots::Analyst(1 << 18).analyse(situation, {.nodes = nodes});
}

inline std::string bot_move(const bots::Situation& situation, int level, std::uint64_t seed,
                            std::uint64_t nodes = 2'000) {
  return bots::choose_move(situation, level, seed, {.nodes = nodes}).line.at(0);
}

}  // namespace qiguan::testing
