#include "server/base/delay.hpp"

namespace qiguan {

Task<> delay(Clock& clock, Ms duration_ms) {
  std::optional<Alarm> alarm;
  co_await suspend<>([&](Resume<> resume) {
    alarm.emplace(clock, [resume = std::move(resume)] { resume(nullptr, {}); }).set_in(duration_ms);
  });
}

}  // namespace qiguan
