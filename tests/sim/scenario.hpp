#pragma once

#include <cstdint>
#include <string>

#include "tests/sim/machine.hpp"

namespace qiguan::sim {

struct Report {
  std::string failure;  // empty if every invariant held
  std::size_t digest = 0;
  std::size_t moves = 0;
  std::size_t faults = 0;
  std::size_t takeovers = 0;
  std::size_t boards = 0;  // of tournaments, decided by their battles
};

// Players on three nodes play through a storm of faults, then in calm, and then leave.
Report run_scenario(std::uint64_t seed, Bug bug, bool traces);

}  // namespace qiguan::sim
