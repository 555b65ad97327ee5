#pragma once

#include <memory>
#include <random>
#include <string>
#include <string_view>

#include "common/jieqi/fen.hpp"
#include "common/jieqi/kind.hpp"
#include "tests/common/game/support.hpp"

namespace qiguan::jieqi {

inline std::unique_ptr<game::Game> start(std::string_view fen = kStandardFen,
                                         std::string_view rule = "wxf-refuse") {
  return game_kind().start(rule, fen);
}

// In its recorded form.
inline std::string random_move(const game::Game& game, std::mt19937_64& random) {
  const testing::Texts legal = game.legal();
  const std::string& move = legal.at(random() % legal.size());
  return move + game.uncover(move, random()).letters();
}

}  // namespace qiguan::jieqi
