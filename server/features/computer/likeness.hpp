#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "common/bots/bots.hpp"

namespace qiguan::computer {

// Where a running battle stands.
struct LivePosition {
  std::string fen;
  std::size_t plies = 0;
};

// Whether an engine's view of the situation would help in one of those battles of its game. Mirrored boards
// and swapped colours count as the same. In the opening, which many games share, that takes the very position
// or one move more; later, any position of the line that is within a few moves. Slow for a long line.
bool bears_on(const bots::Situation& situation, std::span<const LivePosition> battles);

}  // namespace qiguan::computer
