#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "common/tournament/history.hpp"

namespace qiguan::tournament {

// What one round was for one player.
struct Cell {
  enum class Kind : std::uint8_t { missed, bye, pending, played };

  Kind kind = Kind::missed;
  Player opponent = 0;  // these four only if has_opponent()
  std::size_t seat = 0;
  std::size_t board = 0;  // an index into Round::boards
  bool forfeit = false;
  int points = 0;
  int total = 0;  // after this round

  bool has_opponent() const { return kind == Kind::pending || kind == Kind::played; }
};

using Card = std::vector<Cell>;  // by round

// Every player's card, by seed.
std::vector<Card> crosstable(const History& history);

int total_of(const Card& card);

// How many of the latest rounds in a row the player lost by forfeit.
std::size_t forfeits_running(const Card& card);

}  // namespace qiguan::tournament
