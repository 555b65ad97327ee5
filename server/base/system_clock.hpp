#pragma once

#include <chrono>
#include <optional>

#include <boost/asio/steady_timer.hpp>

#include "server/base/clock.hpp"
#include "server/base/task.hpp"

namespace qiguan {

// now_ms() starts at the date and counts on steadily, so that setting the date changes no battle's clocks.
class SystemClock final : public Clock {
 public:
  explicit SystemClock(Loop& loop);
  Ms now_ms() const override;
  Ms wall_ms() const override;

 private:
  void alarm_was_set(Ms at) override;

  std::chrono::steady_clock::time_point origin_;  // where 1970 lies on the steady clock
  boost::asio::steady_timer timer_;
  std::optional<Ms> wakes_at_;
};

}  // namespace qiguan
