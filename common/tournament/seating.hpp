#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "common/tournament/crosstable.hpp"

namespace qiguan::tournament {

// The seats of a player's games so far. Rounds without a game are passed over.
class SeatHistory {
 public:
  explicit SeatHistory(const Card& card);

  // The seat that would even things out; none before the first game.
  std::optional<std::size_t> due() const;

  // Whether `seat` would be the third in a row, or leave three more of it than of the other.
  bool breaks_limit(std::size_t seat) const;

  // Whether this player has the better claim to move first; nothing if the claims are equal.
  std::optional<bool> goes_before(const SeatHistory& other) const;

 private:
  std::size_t run_of(std::size_t seat) const;

  std::vector<std::size_t> seats_;  // the latest first
  int balance_ = 0;                 // games in seat 0, less those in seat 1
};

struct Seating {
  bool better_first = true;
  unsigned broken_limits = 0;
  bool against_claim = false;  // the seats are turned round to keep a limit
};

// For the better seed and the worse one, in the round of that number.
Seating seating_of(const SeatHistory& better, const SeatHistory& worse, std::size_t round_number);

}  // namespace qiguan::tournament
