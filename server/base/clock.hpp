#pragma once

#include <functional>
#include <map>
#include <optional>

#include "server/base/time.hpp"

namespace qiguan {

class Alarm;

// The one source of time and timers, so that tests can supply their own.
class Clock {
 public:
  Clock() = default;
  Clock(const Clock&) = delete;
  Clock& operator=(const Clock&) = delete;
  virtual ~Clock();

  // For durations and alarms. It never jumps, and so is no date once the machine's has been corrected.
  virtual Ms now_ms() const = 0;
  // The date, for what is stored or shown as one: stamps, and the ends of tokens, codes and bans.
  virtual Ms wall_ms() const { return now_ms(); }

 protected:
  std::optional<Ms> next_alarm_at() const;
  void ring_due_alarms();

 private:
  friend class Alarm;
  using Schedule = std::multimap<Ms, Alarm*>;

  virtual void alarm_was_set(Ms at) = 0;

  Schedule schedule_;
};

// Calls `ring` on the loop once its time has come, unless it was set anew or destroyed before.
class Alarm {
 public:
  Alarm(Clock& clock, std::function<void()> ring) : clock_(clock), ring_(std::move(ring)) {}
  Alarm(const Alarm&) = delete;
  Alarm& operator=(const Alarm&) = delete;
  ~Alarm() { cancel(); }

  void set_at(Ms at);
  void set_in(Ms delay_ms) { set_at(clock_.now_ms() + delay_ms); }
  // Leaves it as it is if it rings no later than that.
  void set_by(Ms at) {
    if (!entry_ || at < rings_at_) set_at(at);
  }
  void cancel();
  bool is_set() const { return entry_.has_value(); }

 private:
  friend class Clock;

  Clock& clock_;
  std::function<void()> ring_;
  std::optional<Clock::Schedule::iterator> entry_;
  Ms rings_at_ = 0;
};

}  // namespace qiguan
