#include "server/base/clock.hpp"

#include "server/base/metrics.hpp"

namespace qiguan {

Clock::~Clock() {
  // At shutdown, connections that the loop still holds outlive the clock.
  for (const auto& [at, alarm] : schedule_) alarm->entry_.reset();
  metrics().now.timers -= std::ssize(schedule_);
}

std::optional<Ms> Clock::next_alarm_at() const {
  if (schedule_.empty()) return std::nullopt;
  return schedule_.begin()->first;
}

void Clock::ring_due_alarms() {
  const Ms now = now_ms();
  while (!schedule_.empty() && schedule_.begin()->first <= now) {
    Alarm& alarm = *schedule_.begin()->second;
    alarm.cancel();
    const auto ring = alarm.ring_;  // ringing may destroy the alarm
    ring();
  }
}

void Alarm::set_at(Ms at) {
  cancel();
  rings_at_ = at;
  entry_ = clock_.schedule_.emplace(at, this);
  ++metrics().now.timers;
  clock_.alarm_was_set(at);
}

void Alarm::cancel() {
  if (!entry_) return;
  clock_.schedule_.erase(*entry_);
  --metrics().now.timers;
  entry_.reset();
}

}  // namespace qiguan
