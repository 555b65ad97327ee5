#pragma once

#include <cstddef>
#include <string>

#include "server/base/allowance.hpp"

namespace qiguan::rpc {

// The operator's limits on requests. docs/operators/limits.md explains each.
struct Limits {
  int json_depth = 16;
  std::size_t open_requests = 512;
  Ms login_ms = 10 * kMinuteMs;
  std::size_t input_bytes = 1024 * 1024;  // a second
  Rate http{.burst = 6000, .every_ms = 4};
  Rate requests{.burst = 500, .every_ms = 10};
  Rate logins{.burst = 20, .every_ms = kSecondMs};
  Rate chat{.burst = 10, .every_ms = kSecondMs};
};

struct Options {
  std::string public_url;  // without a slash at the end; empty if unknown
  bool limits_enabled = true;
  Limits limits;
};

}  // namespace qiguan::rpc
