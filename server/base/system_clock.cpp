#include "server/base/system_clock.hpp"

namespace qiguan {

SystemClock::SystemClock(Loop& loop)
    : origin_(std::chrono::steady_clock::now() - std::chrono::system_clock::now().time_since_epoch()),
      timer_(loop) {}

Ms SystemClock::now_ms() const {
  return std::chrono::floor<std::chrono::milliseconds>(std::chrono::steady_clock::now() - origin_).count();
}

Ms SystemClock::wall_ms() const {
  return std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
}

void SystemClock::alarm_was_set(Ms at) {
  // Most alarms are put off before they ring; waking early once is cheaper than moving the timer each time.
  if (wakes_at_ && *wakes_at_ <= at) return;
  wakes_at_ = at;
  timer_.expires_at(origin_ + std::chrono::milliseconds(at));
  timer_.async_wait([this](const boost::system::error_code& cancelled) {
    if (cancelled) return;
    ring_due_alarms();
    wakes_at_.reset();
    if (const auto next = next_alarm_at()) alarm_was_set(*next);
  });
}

}  // namespace qiguan
