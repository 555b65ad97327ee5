#pragma once

#include <algorithm>

#include "server/base/clock.hpp"

namespace qiguan::testing {

class ManualClock final : public Clock {
 public:
  Ms now_ms() const override { return now_ms_; }

  // Rings each alarm at its own time.
  void advance(Ms duration_ms) {
    const Ms until = now_ms_ + duration_ms;
    for (auto next = next_alarm_at(); next && *next <= until; next = next_alarm_at()) {
      now_ms_ = std::max(now_ms_, *next);
      ring_due_alarms();
    }
    now_ms_ = until;
  }

  // As when the process was suspended.
  void jump(Ms duration_ms) { now_ms_ += duration_ms; }

 private:
  void alarm_was_set(Ms) override {}

  Ms now_ms_ = 1'800'000'000'000;
};

}  // namespace qiguan::testing
