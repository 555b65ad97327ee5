#pragma once

#include <cstdint>

#include "common/bots/bots.hpp"

namespace qiguan::bench {

// `start` after a few moves, chosen by the seed, that leave the game about even.
bots::Situation even_opening(const bots::Situation& start, std::uint64_t seed);

}  // namespace qiguan::bench
