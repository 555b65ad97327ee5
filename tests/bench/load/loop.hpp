#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <random>
#include <string_view>

namespace qiguan::load {

using Us = std::int64_t;
using Action = std::function<void()>;

constexpr Us kSecond = 1'000'000;

// On the monotonic clock, which all processes of a machine share.
Us now_us();

// Gives back the result of a system call, or throws if it failed.
int checked(int result, const char* call);

class Source {
 public:
  virtual ~Source() = default;
  virtual void on_ready(std::uint32_t events) = 0;
};

// Epoll and timers.
class Loop {
 public:
  // With a nap, the loop looks for input that often instead of being woken by it. A server pays for waking a
  // process on its own machine, which it would not for real clients.
  explicit Loop(Us nap_us);

  void add(int descriptor, Source& source) const;
  void want_to_write(int descriptor, Source& source, bool wanted) const;
  void at(Us time, Action action) { timers_.emplace(time, std::move(action)); }

  void turn();
  // Throws if that takes over a minute.
  void run_until(std::string_view what, const std::function<bool()>& done);
  // Calls `start` `count` times, with at most 100 under way. Each calls its argument when it has finished.
  void run_many(std::string_view what, std::int64_t count, const std::function<void(Action)>& start);

  std::int64_t random_below(std::int64_t bound) { return static_cast<std::int64_t>(random_() % bound); }

 private:
  int epoll_;
  Us nap_us_;
  std::multimap<Us, Action> timers_;
  std::minstd_rand random_;
};

}  // namespace qiguan::load
