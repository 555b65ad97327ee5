#include "tests/bench/load/loop.hpp"

#include <sys/epoll.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <span>
#include <string>
#include <system_error>

namespace qiguan::load {
namespace {

constexpr Us kPatienceUs = 60 * kSecond;
constexpr int kMostUnderWay = 100;

void control(int epoll, int operation, int descriptor, Source& source, std::uint32_t events) {
  epoll_event event{.events = events, .data = {.ptr = &source}};
  checked(epoll_ctl(epoll, operation, descriptor, &event), "epoll_ctl");
}

}  // namespace

Us now_us() {
  return std::chrono::steady_clock::now().time_since_epoch() / std::chrono::microseconds(1);
}

int checked(int result, const char* call) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), call);
  return result;
}

Loop::Loop(Us nap_us) : epoll_(checked(epoll_create1(0), "epoll_create1")), nap_us_(nap_us) {
  prctl(PR_SET_TIMERSLACK, 1);  // or every scheduled move would leave 50 µs late
}

void Loop::add(int descriptor, Source& source) const {
  control(epoll_, EPOLL_CTL_ADD, descriptor, source, EPOLLIN);
}

void Loop::want_to_write(int descriptor, Source& source, bool wanted) const {
  control(epoll_, EPOLL_CTL_MOD, descriptor, source, wanted ? EPOLLIN | EPOLLOUT : EPOLLIN);
}

void Loop::turn() {
  Us wait_us = nap_us_ > 0 ? nap_us_ : kSecond / 2;
  if (!timers_.empty()) wait_us = std::clamp<Us>(timers_.begin()->first - now_us(), 0, wait_us);
  const timespec timeout{.tv_nsec = nap_us_ > 0 ? 0 : wait_us * 1000};
  std::array<epoll_event, 64> events{};
  const int count = std::max(epoll_pwait2(epoll_, events.data(), events.size(), &timeout, nullptr), 0);
  if (count == 0 && nap_us_ > 0) usleep(wait_us);
  for (const epoll_event& event : std::span(events).first(count)) {
    static_cast<Source*>(event.data.ptr)->on_ready(event.events);
  }
  for (const Us now = now_us(); !timers_.empty() && timers_.begin()->first <= now;) {
    timers_.extract(timers_.begin()).mapped()();
  }
}

void Loop::run_until(std::string_view what, const std::function<bool()>& done) {
  for (const Us deadline = now_us() + kPatienceUs; !done(); turn()) {
    if (now_us() > deadline) throw std::runtime_error("waited a minute in vain for " + std::string(what));
  }
}

void Loop::run_many(std::string_view what, std::int64_t count, const std::function<void(Action)>& start) {
  int under_way = 0;
  for (std::int64_t started = 0; started < count; ++started) {
    run_until(what, [&] { return under_way < kMostUnderWay; });
    ++under_way;
    start([&] { --under_way; });
  }
  run_until(what, [&] { return under_way == 0; });
}

}  // namespace qiguan::load
