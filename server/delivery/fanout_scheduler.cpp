#include "server/delivery/fanout_scheduler.hpp"

#include <utility>

namespace qiguan::delivery {

void FanoutScheduler::send(const std::shared_ptr<FanoutQueue>& queue, net::Frame frame,
                           FanoutQueue::Filter gets_it, net::Frame lean) {
  queue->send(std::move(frame), std::move(gets_it), std::move(lean));
  if (scheduled_.contains(queue.get())) return;
  queue->serve_next(net::kWritesATurn);
  if (!queue->is_owed_frames()) return;
  scheduled_.insert(queue.get());
  turns_.push_back(queue);
  if (turns_.size() == 1) post(loop_, [this] { serve_next(); });
}

void FanoutScheduler::serve_next() {
  std::shared_ptr<FanoutQueue> queue = std::move(turns_.front());
  turns_.pop_front();
  queue->serve_next(net::kWritesATurn);
  if (queue->is_owed_frames()) {
    turns_.push_back(std::move(queue));
  } else {
    scheduled_.erase(queue.get());
  }
  if (!turns_.empty()) post(loop_, [this] { serve_next(); });
}

}  // namespace qiguan::delivery
