#pragma once

#include <deque>
#include <vector>

#include "tests/bench/load/table.hpp"

namespace qiguan::load {

struct Pace {
  std::int64_t moves = 0;
  std::int64_t per_second = 0;  // 0 makes all of them due at once, which saturates the server
  std::int64_t burst = 0;       // how many are due together; 0 gives each a random time within its slot
  bool any_table = false;       // each move goes to a random table, so that some players think for long
};

struct Timings {
  Us began_at = 0;
  Us ended_at = 0;
  // Both are by move, and count from when it was due, so a stall shows in every move that it holds up.
  std::vector<Us> heard_after;    // until the opponent had it
  std::vector<Us> noticed_after;  // until this process got round to it
};

// Deals moves round the tables, on time whatever the server does, and waits for all to be heard and answered.
Timings play(Target& target, std::deque<Table>& tables, const Pace& pace);

}  // namespace qiguan::load
