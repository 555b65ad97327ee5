#pragma once

#include <algorithm>

#include "server/base/time.hpp"

namespace qiguan {

struct Rate {
  int burst = 0;
  Ms every_ms = 0;  // one more is earned this often
};

// A token bucket, kept as the time at which it will be full again.
class Allowance {
 public:
  bool take(const Rate& rate, Ms now_ms) {
    const Ms full_at = std::max(full_at_, now_ms) + rate.every_ms;
    if (full_at - now_ms > rate.burst * rate.every_ms) return false;
    full_at_ = full_at;
    return true;
  }

  bool is_full(Ms now_ms) const { return full_at_ <= now_ms; }

 private:
  Ms full_at_ = 0;
};

}  // namespace qiguan
