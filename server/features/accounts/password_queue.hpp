#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <string>

#include "server/base/async_mutex.hpp"
#include "server/base/worker.hpp"

namespace qiguan::accounts {

// Hashes passwords one at a time. Addresses take turns, so a crowd at one delays only itself, and a request
// waits for as long as that takes. Tasks throw Refusal or Unavailable.
class PasswordQueue {
 public:
  static constexpr long kMaxPerAddress = 1000;
  static constexpr std::size_t kMaxAddresses = 10'000;

  explicit PasswordQueue(Loop& loop)
      : loop_(loop), hasher_turns_(loop), hasher_(loop, "the hasher of passwords") {}

  // The next request from the address starts when this is destroyed.
  struct Turn {
    std::shared_ptr<AsyncMutex> queue;
    AsyncMutex::Guard guard;
  };
  Task<Turn> enter(std::string address);

  Task<std::string> hash(const Turn& turn, std::string password);
  Task<bool> matches(const Turn& turn, std::string known_hash, std::string password);

 private:
  using Queues = std::map<std::string, std::weak_ptr<AsyncMutex>>;
  std::shared_ptr<AsyncMutex> queue_of(const std::string& address);

  Loop& loop_;
  std::shared_ptr<Queues> queues_ = std::make_shared<Queues>();  // a turn can outlive this at shutdown
  AsyncMutex hasher_turns_;                                      // a worker drops jobs that wait long
  Worker hasher_;
};

}  // namespace qiguan::accounts
