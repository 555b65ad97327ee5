#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "common/bots/bots.hpp"
#include "server/archive/battle_table.hpp"
#include "server/features/library/game_table.hpp"

namespace qiguan::computer {

inline constexpr std::size_t kMaxReviewPlies = 1000;

// A game to review.
struct Subject {
  std::string key;
  library::GameId record_id = 0;   // of a library game, whose review goes when it does
  bots::Situation game;            // with all its moves
  int first_side = 0;              // to move, once any opening is over
  std::vector<int> opening_seats;  // who made each move of an opening rule
  bool sides_swapped = false;

  std::size_t positions() const { return game.moves.size() + 1; }
};

// These throw Refusal for a game that is too long.
Subject subject_of(const archive::BattleRecord& battle);
// The main line. A gomoku record may name no rule or one of its own, so it gets the rule that it keeps to
// longest, and ends where that ends it. Slow for a large record.
Subject subject_of(const library::StoredGame& stored);

}  // namespace qiguan::computer
