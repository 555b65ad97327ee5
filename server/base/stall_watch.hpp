#pragma once

#include "server/base/clock.hpp"

namespace qiguan {

// Notices when the process stood still, as when it was stopped or its machine was suspended.
class StallWatch {
 public:
  explicit StallWatch(Clock& clock);

  // All stalls so far together.
  Ms total_ms();

 private:
  const Clock& clock_;
  Ms awake_at_;
  Ms total_ms_ = 0;
  Alarm stay_awake_;
};

}  // namespace qiguan
