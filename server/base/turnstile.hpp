#pragma once

#include <deque>
#include <memory>

#include "server/base/task.hpp"

namespace qiguan {

// Lets tasks through one at a time, in order. It needs no limit of its own, as each waiting task is a
// connection's request.
class Turnstile {
 public:
  explicit Turnstile(Loop& loop) : line_(std::make_shared<Line>(loop)) {}

  // The next task is let in when this is destroyed.
  using Pass = std::shared_ptr<void>;
  Task<Pass> enter();

 private:
  struct Line {
    explicit Line(Loop& event_loop) : loop(event_loop) {}
    Loop& loop;
    bool occupied = false;
    std::deque<Resume<>> waiting;
  };

  // Shared, because at shutdown a task and its pass can outlive the turnstile.
  std::shared_ptr<Line> line_;
};

}  // namespace qiguan
