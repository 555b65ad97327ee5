#pragma once

#include <optional>
#include <span>
#include <vector>

#include "common/game/outcome.hpp"
#include "common/xiangqi/position.hpp"

namespace qiguan::xiangqi {

struct Offence {
  Side offender;
  game::Reason reason;          // perpetual_check or perpetual_chase
  std::vector<Square> victims;  // the general checked or the pieces chased, where the cycle leaves them
};

// Judges moves that lead from a position back to it, by the World Xiangqi Federation's rules. Nothing means
// that neither side is more to blame than the other, which is a draw.
std::optional<Offence> judge_cycle(Position position, std::span<const Move> moves);

}  // namespace qiguan::xiangqi
