#include "server/base/stall_watch.hpp"

#include <utility>

namespace qiguan {
namespace {

// The loop is looked at this often, and a much longer gap is a stall.
constexpr Ms kWatchEveryMs = 200;
constexpr Ms kLeastStallMs = kSecondMs;

}  // namespace

StallWatch::StallWatch(Clock& clock)
    : clock_(clock), awake_at_(clock.now_ms()), stay_awake_(clock, [this] { total_ms(); }) {
  stay_awake_.set_in(kWatchEveryMs);
}

Ms StallWatch::total_ms() {
  const Ms now = clock_.now_ms();
  const Ms gap = now - std::exchange(awake_at_, now);
  if (gap > kLeastStallMs) total_ms_ += gap;
  if (!stay_awake_.is_set()) stay_awake_.set_in(kWatchEveryMs);
  return total_ms_;
}

}  // namespace qiguan
