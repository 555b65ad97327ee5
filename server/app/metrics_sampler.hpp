#pragma once

#include <algorithm>

#include "server/base/clock.hpp"
#include "server/base/metrics.hpp"

namespace qiguan::app {

// Measures the loop's lag, and keeps this process's levels fresh for the other workers to add up.
class MetricsSampler {
 public:
  explicit MetricsSampler(Clock& clock) : alarm_(clock, [this] { sample(); }) {}

  void start() {
    refresh_metrics();
    set_alarm();
  }

 private:
  static constexpr Ms kEveryMs = 100;

  void sample() {
    metrics().loop_lag.record(std::max(since_set_.elapsed() - std::chrono::milliseconds(kEveryMs), {}));
    if (++samples_ % (kSecondMs / kEveryMs) == 0) refresh_metrics();
    set_alarm();
  }

  void set_alarm() {
    since_set_ = {};
    alarm_.set_in(kEveryMs);
  }

  Alarm alarm_;
  Stopwatch since_set_;
  std::int64_t samples_ = 0;
};

}  // namespace qiguan::app
