#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <random>
#include <string>

#include "server/base/time.hpp"

namespace qiguan::sim {

// Time, chance and the order of all that happens. One seed always gives one run.
class World {
 public:
  // Also takes over libsodium's random numbers, from which the server makes its ids, and its log.
  World(std::uint64_t seed, bool traces);
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  ~World();

  Ms now() const { return now_; }
  // Things that are due at the same time happen in the order in which they were planned.
  void at(Ms time, std::function<void()> happen);
  void after(Ms delay_ms, std::function<void()> happen) { at(now_ + delay_ms, std::move(happen)); }
  // Stops early at the first failure.
  void run_for(Ms duration_ms);

  std::int64_t between(std::int64_t least, std::int64_t most);
  bool one_in(std::int64_t times) { return between(1, times) == 1; }
  template <class List>
  auto& pick(List& list) {
    return list[between(0, std::ssize(list) - 1)];
  }
  // Of a message: mostly short, and while the weather is rough sometimes long.
  Ms latency_ms();

  void trace(std::string_view who, std::string_view what);
  // Of all that was traced.
  std::size_t digest() const { return digest_; }
  void require(bool holds, const std::function<std::string()>& otherwise);
  const std::string& failure() const { return failure_; }

  bool rough = false;  // messages are delayed, lost and repeated

 private:
  std::mt19937_64 random_;
  bool traces_;
  Ms now_ = 0;
  std::multimap<Ms, std::function<void()>> plan_;
  std::size_t digest_ = 0;
  std::string failure_;
};

}  // namespace qiguan::sim
