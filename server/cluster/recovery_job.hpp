#pragma once

#include <cstdint>

#include "server/base/task.hpp"

namespace qiguan::cluster {

// Background work on rooms without an owner, one run at a time. A failure is only logged, as the next
// heartbeat finds the work still undone.
class RecoveryJob {
 public:
  explicit RecoveryJob(Loop& loop) : loop_(loop) {}

  // Once, when the node has started.
  void enable() { state_ = State::idle; }
  bool can_run() const { return state_ == State::idle; }
  void run(Task<> work);

 private:
  enum class State : std::uint8_t { disabled, idle, running };

  Task<> run_and_log(Task<> work);

  Loop& loop_;
  State state_ = State::disabled;
};

}  // namespace qiguan::cluster
