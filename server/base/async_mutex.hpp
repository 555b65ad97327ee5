#pragma once

#include <deque>
#include <memory>

#include "server/base/task.hpp"

namespace qiguan {

// A mutex for the tasks of one loop, granted in the order asked for. Its queue needs no limit of its own, as
// each waiting task is a connection's request.
class AsyncMutex {
 public:
  explicit AsyncMutex(Loop& loop) : state_(std::make_shared<State>(loop)) {}

  // Unlocks when it is destroyed.
  using Guard = std::shared_ptr<void>;
  Task<Guard> lock();

 private:
  struct State {
    explicit State(Loop& event_loop) : loop(event_loop) {}
    Loop& loop;
    bool locked = false;
    std::deque<Resume<>> waiting;
  };

  // Shared, because at shutdown a task and its guard can outlive the mutex.
  std::shared_ptr<State> state_;
};

}  // namespace qiguan
