#pragma once

#include <memory>
#include <string_view>

#include "common/game/game.hpp"
#include "server/base/terms.hpp"

namespace qiguan::rooms {

// Throws std::invalid_argument for a game or rule that only a newer version has.
void require_known_game(const Terms& terms);

// A game that copies like a value, so that a whole room does.
class CopyableGame {
 public:
  // At the start position of the terms. Throws std::invalid_argument if they name no game, rule or position.
  explicit CopyableGame(const Terms& terms);
  CopyableGame(const CopyableGame& other) : game_(other.game_->clone()) {}
  CopyableGame(CopyableGame&&) noexcept = default;
  CopyableGame& operator=(const CopyableGame& other) { return *this = CopyableGame(other); }
  CopyableGame& operator=(CopyableGame&&) noexcept = default;
  ~CopyableGame() = default;

  const game::Game& operator*() const { return *game_; }
  const game::Game* operator->() const { return game_.get(); }
  game::Game* operator->() { return game_.get(); }

  // Plays the legal move on trial and takes it back: a copy would cost more with every move that stands.
  game::Outcome outcome_after(std::string_view move) const;

 private:
  std::unique_ptr<game::Game> game_;
};

}  // namespace qiguan::rooms
