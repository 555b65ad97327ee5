#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "common/tournament/history.hpp"

namespace qiguan::tournament {

// Pairing takes up to a second at this size, so keep it off an event loop.
constexpr std::size_t kMaxSwissPlayers = 500;

struct Entrant {
  Player player = 0;
  std::optional<std::size_t> team{};  // team-mates are kept apart in round 1
};

// The next round for `entrants`, in any order: those who have neither withdrawn nor been granted a bye.
// Nothing if every pairing would repeat a meeting or a bye, or if there are fewer than two entrants.
// Throws std::invalid_argument for more than kMaxSwissPlayers, or one listed twice.
std::optional<Round> pair_swiss(const History& history, const std::vector<Entrant>& entrants);

// The next round's board for two players, with their seats by the colour rules.
Board seat_pair(const History& history, Player one, Player other);

}  // namespace qiguan::tournament
