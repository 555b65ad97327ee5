#include "server/features/puzzles/judges.hpp"

#include <sys/resource.h>
#include <unistd.h>

namespace qiguan::puzzles {

// On Linux each thread has its own niceness, and the process's id names that of the loop.
void Judges::yield_to_play() {
  constexpr int kNiceness = 5;
  if (gettid() != getpid())
    setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, getpid()) + kNiceness);
}

}  // namespace qiguan::puzzles
