#pragma once

#include <deque>
#include <memory>
#include <unordered_set>

#include "server/base/task.hpp"
#include "server/delivery/fanout_queue.hpp"

namespace qiguan::delivery {

// Serves queues in turn, a few members in each turn of the loop, so that a crowd delays no other work.
class FanoutScheduler {
 public:
  explicit FanoutScheduler(Loop& loop) : loop_(loop) {}

  // A few members get the frame at once.
  void send(const std::shared_ptr<FanoutQueue>& queue, net::Frame frame, FanoutQueue::Filter gets_it,
            net::Frame lean = nullptr);
  bool is_idle() const { return turns_.empty(); }

 private:
  void serve_next();

  Loop& loop_;
  std::deque<std::shared_ptr<FanoutQueue>> turns_;  // of those that are owed frames
  std::unordered_set<const FanoutQueue*> scheduled_;
};

}  // namespace qiguan::delivery
