#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <unordered_map>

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

  // Takes `cost_ms` of what is earned whether it is there or not, and says how long to wait until it is.
  Ms borrow(Ms cost_ms, Ms burst_ms, Ms now_ms) {
    full_at_ = std::max(full_at_, now_ms) + cost_ms;
    return std::max<Ms>(full_at_ - now_ms - burst_ms, 0);
  }

  bool is_full(Ms now_ms) const { return full_at_ <= now_ms; }

 private:
  Ms full_at_ = 0;
};

// One for each key. Full ones are forgotten, so the table holds only those who were active lately.
class Allowances {
 public:
  // Valid until the next call.
  Allowance& of(const std::string& key, Ms now_ms) {
    if (by_key_.size() >= prune_at_) {
      std::erase_if(by_key_, [&](const auto& entry) { return entry.second.is_full(now_ms); });
      prune_at_ = 2 * by_key_.size() + 1024;
    }
    return by_key_[key];
  }

 private:
  std::unordered_map<std::string, Allowance> by_key_;
  std::size_t prune_at_ = 0;
};

}  // namespace qiguan
