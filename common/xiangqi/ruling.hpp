#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "common/game/outcome.hpp"
#include "common/xiangqi/history.hpp"
#include "common/xiangqi/repetition.hpp"

namespace qiguan::xiangqi {

// What happens to a side that checks or chases for ever.
enum class Rule : std::uint8_t {
  wxf,         // it loses at the third occurrence of a position
  wxf_refuse,  // it must play another move
};

constexpr Rule rule_named(std::string_view name) {
  return name == "wxf" ? Rule::wxf : Rule::wxf_refuse;
}

inline constexpr int kQuietPlyLimit = 100;

struct OffendingMove {
  Move move;
  Offence offence;
};

// All that the rules say about the present position. Once the game is over, no move is playable or warned of.
struct Ruling {
  game::Outcome outcome;
  MoveList playable;
  std::vector<OffendingMove> refused;
  std::vector<OffendingMove> warned;  // playable, but refused or losing the next time round, or losing now
};

// Tries moves on `history`, and leaves it as it was.
Ruling rule_on(History& history, Rule rule, int quiet_ply_limit = kQuietPlyLimit);

}  // namespace qiguan::xiangqi
