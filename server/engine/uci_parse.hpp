#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "common/bots/bots.hpp"
#include "server/engine/time_plan.hpp"

// The arguments of UCI's and UCCI's commands. The readers throw std::invalid_argument, naming the cause.
namespace qiguan::engine {

bots::Situation parse_uci_position(std::string_view arguments);

// Takes the moves with which `arguments` starts, legal or not.
std::vector<std::string> take_uci_moves(std::string_view& arguments);

struct GoOrder {
  bots::Budget budget;
  TimePlan time;
  bool infinite = false;  // no move until `stop`
  bool ponder = false;    // no move, and no clock, until `ponderhit` or `stop`
};

// `ucci_unit_ms` is the unit of UCCI's `time` and `increment`.
GoOrder parse_uci_go(std::string_view arguments, bool red_to_move, std::int64_t ucci_unit_ms);

}  // namespace qiguan::engine
