#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

#include "server/base/refusal.hpp"

namespace qiguan {

// Atomic, as other threads feed some, and other workers read them all.
using Metric = std::atomic<std::int64_t>;

// One Metric for each value of an enum, up to `last`.
template <auto last>
struct MetricsBy : std::array<Metric, static_cast<std::size_t>(last) + 1> {
  Metric& of(decltype(last) value) { return (*this)[static_cast<std::size_t>(value)]; }
};

// Real time, for metrics alone: the injected Clock is too coarse for them.
class Stopwatch {
 public:
  std::chrono::microseconds elapsed() const {
    return std::chrono::floor<std::chrono::microseconds>(std::chrono::steady_clock::now() - start_);
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

struct Histogram {
  static constexpr auto kBoundsUs =
      std::to_array<std::int64_t>({100, 250, 500, 1'000, 2'500, 5'000, 10'000, 25'000, 50'000, 100'000,
                                   250'000, 500'000, 1'000'000, 2'500'000, 10'000'000});

  void record(std::chrono::microseconds duration);

  std::array<Metric, kBoundsUs.size() + 1> counts;  // the last is for all that took longer
  Metric sum_us;
};

// Why a connection was not let in, or was ended by the server.
enum class Rejection : std::uint8_t { descriptors, full, address, origin, stopping };
enum class Ejection : std::uint8_t { slow_reader, silent, no_login };

// What /metrics shows of this process. docs/operators/metrics.md explains each.
struct Metrics {
  // How things stand. These go with a worker that dies, while the counts below are carried on.
  struct Levels {
    Metric connections;
    Metric sockets;
    std::array<Metric, 7> rooms;  // by rooms::Status
    Metric archive_backlog;
    Metric timers;
    Metric resident_bytes;
    Metric workers;
  } now;

  Metric requests;
  MetricsBy<Code::unavailable> refusals;
  MetricsBy<Rejection::stopping> rejections;
  MetricsBy<Ejection::no_login> ejections;
  Metric failovers;
  Metric worker_restarts;

  Histogram move_latency;
  Histogram live_store_latency;
  Histogram database_latency;
  Histogram loop_lag;
};

Metrics& metrics();

// While it lives, refresh_metrics() calls `feed`, which sets levels that are too dear to keep current.
class MetricsFeed {
 public:
  explicit MetricsFeed(std::function<void()> feed);
  MetricsFeed(const MetricsFeed&) = delete;
  MetricsFeed& operator=(const MetricsFeed&) = delete;
  ~MetricsFeed();

 private:
  std::function<void()> feed_;
};

// On the loop.
void refresh_metrics();
// Refreshes, and gives the sums over all workers in Prometheus's text format.
std::string render_metrics();

// For the supervisor, before it forks. Its own metrics are then those of worker 0.
void share_metrics(std::size_t workers);
void use_metrics_of(std::size_t worker);
void clear_levels_of(std::size_t worker);

}  // namespace qiguan
