#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "server/base/clock.hpp"
#include "server/base/task.hpp"
#include "tests/sim/world.hpp"

namespace qiguan::sim {

// A process's loop and clock in the world's time. What it has planned ends with it.
class Executor final : public Clock {
 public:
  Executor(World& world, Loop& loop, Ms clock_origin)
      : world_(world), loop_(loop), clock_origin_(clock_origin) {}

  Ms now_ms() const override { return clock_origin_ + world_.now(); }
  bool is_paused() const { return world_.now() < paused_until_; }
  void pause(Ms duration_ms) { paused_until_ = std::max(paused_until_, world_.now() + duration_ms); }

  // On its way to or from the process, which need not be running.
  void outside(Ms time, std::function<void()> job) {
    const std::int64_t id = ++last_id_;
    (*planned_)[id] = std::move(job);
    world_.at(time, [id, weak = std::weak_ptr(planned_)] {
      const auto planned = weak.lock();
      if (!planned || !planned->contains(id)) return;
      planned->extract(id).mapped()();
    });
  }

  // On its loop, once it is not paused. Those of one `queue` keep their order.
  void inside(Ms time, std::function<void()> job, int queue = 0) {
    outside(time, [this, queue, job = std::move(job)] {
      if (waiting_.empty() && is_paused()) outside(paused_until_, [this] { catch_up(); });
      waiting_[queue].push_back(job);
      if (!is_paused()) catch_up();
    });
  }

  void forget_plans() {
    planned_->clear();
    waiting_.clear();
  }

 private:
  // After a pause, what waits on one socket may well be seen before what came earlier on another.
  void catch_up() {
    if (is_paused()) return outside(paused_until_, [this] { catch_up(); });
    while (!waiting_.empty()) {
      const auto queue = waiting_.extract(std::next(
          waiting_.begin(), waiting_.size() == 1 ? 0 : world_.between(0, std::ssize(waiting_) - 1)));
      for (const auto& job : queue.mapped()) post(loop_, job);
      loop_.restart();
      loop_.poll();
    }
  }

  void alarm_was_set(Ms at) override {
    constexpr int kTimers = -1;
    if (wakes_at_ && *wakes_at_ <= at) return;
    wakes_at_ = at;
    const auto ring = [this, at] {
      if (wakes_at_ != at) return;
      ring_due_alarms();
      wakes_at_.reset();
      if (const auto next = next_alarm_at()) alarm_was_set(*next);
    };
    inside(at - clock_origin_, ring, kTimers);
  }

  using Plans = std::map<std::int64_t, std::function<void()>>;

  World& world_;
  Loop& loop_;
  Ms clock_origin_;
  Ms paused_until_ = 0;
  std::optional<Ms> wakes_at_;
  std::int64_t last_id_ = 0;
  std::shared_ptr<Plans> planned_ = std::make_shared<Plans>();
  std::map<int, std::vector<std::function<void()>>> waiting_;
};

// One direction of a connection: what is sent on it takes a while, and keeps its order.
class Lane {
 public:
  Ms next_arrival(World& world) { return last_ = std::max(last_, world.now() + world.latency_ms()); }

 private:
  Ms last_ = 0;
};

}  // namespace qiguan::sim
