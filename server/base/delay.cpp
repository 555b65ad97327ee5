#include "server/base/delay.hpp"

namespace qiguan {

Task<> delay(Clock& clock, Ms duration_ms) {
  std::optional<Alarm> alarm;
  co_await suspend<>([&](Resume<> resume) {
    alarm.emplace(clock, [resume = std::move(resume)] { resume(nullptr, {}); }).set_in(duration_ms);
  });
}

Task<> next_turn(Loop& loop) {
  co_await suspend<>([&](const Resume<>& resume) { post(loop, [resume] { resume(nullptr, {}); }); });
}

}  // namespace qiguan
