#pragma once

#include <cstdint>
#include <string>

#include "server/store/live_store.hpp"

namespace qiguan::accounts {

// Counts attempts in the live store, so that neither a new connection nor a restart starts afresh.
class Throttle {
 public:
  Throttle(store::LiveStore& live, bool enabled) : live_(live), enabled_(enabled) {}

  // How many there were in this window, with this one.
  Task<std::int64_t> count(std::string key, Ms window_ms, std::int64_t amount = 1);
  // Counts, and throws Refusal past the limit.
  Task<> take(std::string key, std::int64_t limit, Ms window_ms, std::int64_t amount = 1);
  Task<> give_back(std::string key, Ms window_ms);

 private:
  store::LiveStore& live_;
  bool enabled_;
};

Refusal too_many_attempts();

}  // namespace qiguan::accounts
