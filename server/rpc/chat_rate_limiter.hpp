#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "server/base/allowance.hpp"
#include "server/cluster/membership.hpp"

namespace qiguan::rpc {

// Limits on what users send each other. They outlast connections, and hold across nodes. Each task says
// whether that key had enough left.
class ChatRateLimiter {
 public:
  struct ByteRate {
    std::int64_t burst = 0;
    std::int64_t per_second = 0;
  };

  ChatRateLimiter(const Clock& clock, store::LiveStore& live, const cluster::Membership& membership,
                  bool enabled)
      : clock_(clock), live_(live), membership_(membership), enabled_(enabled) {}

  Task<bool> take(std::string key, Rate rate);
  Task<bool> take_bytes(std::string key, ByteRate limit, std::size_t bytes);

 private:
  // `rate` is of such amounts on this node; `limit` is of their sum on all nodes in `window_ms`.
  Task<bool> take(std::string key, Rate rate, std::int64_t amount, std::int64_t limit, Ms window_ms);

  const Clock& clock_;
  store::LiveStore& live_;
  const cluster::Membership& membership_;
  bool enabled_;
  Allowances allowances_;
};

}  // namespace qiguan::rpc
