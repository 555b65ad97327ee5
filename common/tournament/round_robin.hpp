#pragma once

#include <cstddef>

#include "common/tournament/history.hpp"

namespace qiguan::tournament {

// `cycles` is 1 for a single round robin, and 2 for a double one. Fewer than two players have no rounds.
std::size_t round_robin_rounds(std::size_t players, std::size_t cycles = 1);

// A round of the Berger table, counted from 0. Each later cycle repeats the one before it with the seats
// swapped. Of an odd number, one rests: a bye of no points. Throws std::invalid_argument for fewer than two
// players.
Round round_robin_round(std::size_t players, std::size_t index);

}  // namespace qiguan::tournament
