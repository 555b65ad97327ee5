#pragma once

#include <cstdint>

#include "common/xiangqi/position.hpp"

namespace qiguan::xiangqi {

enum class Prospect : std::uint8_t {
  hopeless,  // it has nothing to mate with
  drawn,     // it wins only if the defence is already out of place
  open,
  won,
};

// What the theory of endings says of a side's chances to win, by the material alone.
Prospect prospect_of(const Position& position, Side side);

}  // namespace qiguan::xiangqi
