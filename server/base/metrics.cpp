#include "server/base/metrics.hpp"

#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <iterator>
#include <span>
#include <string_view>
#include <vector>

#include <fmt/core.h>

#include "server/base/shared_memory.hpp"

namespace qiguan {
namespace {

static_assert(Metric::is_always_lock_free, "or it would not work between processes");

Metrics sole_metrics;
Metrics* own_metrics = &sole_metrics;
std::span<Metrics> all_metrics(&sole_metrics, 1);
std::vector<const std::function<void()>*> metrics_feeds;

std::int64_t resident_bytes() {
  std::int64_t pages = 0;
  std::int64_t resident_pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> resident_pages;
  return resident_pages * sysconf(_SC_PAGESIZE);
}

// A metric is given as its place in this process's Metrics, and shown as the sum of all workers' there.
class Exposition {
 public:
  void single(std::string_view name, std::string_view help, const Metric& metric) {
    head(name, help);
    line("qiguan_{} {}", name, total(metric));
  }

  template <std::size_t count>
  void labelled(std::string_view name, std::string_view help, const std::array<Metric, count>& series,
                std::string_view label, const std::array<std::string_view, count>& values) {
    head(name, help);
    for (std::size_t i = 0; i < count; ++i)
      line("qiguan_{}{{{}=\"{}\"}} {}", name, label, values[i], total(series[i]));
  }

  void histogram(std::string_view name, std::string_view help, const Histogram& times) {
    constexpr double kUsASecond = 1e6;
    head(name, help);
    std::int64_t count = 0;
    for (std::size_t i = 0; i < Histogram::kBoundsUs.size(); ++i) {
      count += total(times.counts[i]);
      line("qiguan_{}_bucket{{le=\"{}\"}} {}", name, Histogram::kBoundsUs[i] / kUsASecond, count);
    }
    count += total(times.counts.back());
    line("qiguan_{}_bucket{{le=\"+Inf\"}} {}", name, count);
    line("qiguan_{}_sum {}", name, total(times.sum_us) / kUsASecond);
    line("qiguan_{}_count {}", name, count);
  }

  std::string text;

 private:
  static std::int64_t total(const Metric& own) {
    const auto offset = reinterpret_cast<const char*>(&own) - reinterpret_cast<const char*>(own_metrics);
    std::int64_t sum = 0;
    for (const Metrics& worker : all_metrics)
      sum += *reinterpret_cast<const Metric*>(reinterpret_cast<const char*>(&worker) + offset);
    return sum;
  }

  void head(std::string_view name, std::string_view help) {
    const char* type = name.ends_with("_total")     ? "counter"
                       : name.ends_with("_seconds") ? "histogram"
                                                    : "gauge";
    line("# HELP qiguan_{0} {1}\n# TYPE qiguan_{0} {2}", name, help, type);
  }

  template <class... Values>
  void line(fmt::format_string<Values...> form, Values&&... values) {
    fmt::format_to(std::back_inserter(text), form, std::forward<Values>(values)...);
    text += '\n';
  }
};

auto refusal_code_names() {
  std::array<std::string_view, static_cast<std::size_t>(Code::unavailable) + 1> names;
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = name_of(static_cast<Code>(i));
  return names;
}

}  // namespace

void Histogram::record(std::chrono::microseconds duration) {
  ++counts[std::ranges::lower_bound(kBoundsUs, duration.count()) - kBoundsUs.begin()];
  sum_us += duration.count();
}

Metrics& metrics() {
  return *own_metrics;
}

MetricsFeed::MetricsFeed(std::function<void()> feed) : feed_(std::move(feed)) {
  metrics_feeds.push_back(&feed_);
}

MetricsFeed::~MetricsFeed() {
  std::erase(metrics_feeds, &feed_);
}

void refresh_metrics() {
  metrics().now.workers = 1;
  metrics().now.resident_bytes = resident_bytes();
  for (const auto* feed : metrics_feeds) (*feed)();
}

std::string render_metrics() {
  refresh_metrics();
  const Metrics& own = metrics();
  Exposition out;
  out.single("connections", "Open WebSockets.", own.now.connections);
  out.single("sockets", "Open sockets of clients, for HTTP too.", own.now.sockets);
  out.labelled("rooms", "Open rooms.", own.now.rooms, "status",
               {"EMPTY", "WAIT", "MULTIPLE_WAIT", "MATCH_SUCCESS", "BATTLE", "TIMEOUT", "BATTLE_OVER"});
  out.single("archive_backlog", "Changes that wait for the database.", own.now.archive_backlog);
  out.single("timers", "Timers that are set.", own.now.timers);
  out.single("resident_memory_bytes", "Resident memory.", own.now.resident_bytes);
  out.single("workers", "Processes that serve.", own.now.workers);
  out.single("requests_total", "Messages received.", own.requests);
  out.labelled("refusals_total", "Requests refused.", own.refusals, "code", refusal_code_names());
  out.labelled("connections_rejected_total", "Connections not let in.", own.rejections, "reason",
               {"descriptors", "full", "address", "origin", "stopping"});
  out.labelled("connections_ejected_total", "Connections ended at a limit.", own.ejections, "reason",
               {"slow_reader", "silent", "no_login"});
  out.single("failovers_total", "Rooms taken over from a node that was gone.", own.failovers);
  out.single("worker_restarts_total", "Workers started in place of one that ended.", own.worker_restarts);
  out.histogram("move_latency_seconds", "From a move's frame to its reply.", own.move_latency);
  out.histogram("live_store_latency_seconds", "Calls to the live store.", own.live_store_latency);
  out.histogram("database_latency_seconds", "Calls to the database.", own.database_latency);
  out.histogram("loop_lag_seconds", "How late the event loop ran a timer.", own.loop_lag);
  return std::move(out.text);
}

void share_metrics(std::size_t workers) {
  all_metrics = make_shared_with_children<Metrics>(workers);
  use_metrics_of(0);
}

void use_metrics_of(std::size_t worker) {
  own_metrics = &all_metrics[worker];
}

void clear_levels_of(std::size_t worker) {
  std::construct_at(&all_metrics[worker].now);
}

}  // namespace qiguan
