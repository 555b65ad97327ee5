#include "server/rpc/registry.hpp"

#include <spdlog/spdlog.h>

namespace qiguan::rpc {

void Registry::on_leader_every(Ms interval_ms, Job job) {
  PeriodicJob& periodic = periodic_jobs_.emplace_back();
  periodic.interval_ms = interval_ms;
  periodic.job = std::move(job);
  periodic.next.emplace(clock_, [this, &periodic] { spawn(loop_, run_and_plan(periodic)); })
      .set_in(interval_ms);
}

Task<> Registry::run_and_plan(PeriodicJob& periodic) {
  try {
    if (membership_.leader() == membership_.node()) co_await store::if_possible(periodic.job());
  } catch (const std::exception& error) {
    spdlog::error("A periodic job failed: {}", error.what());
  }
  periodic.next->set_in(periodic.interval_ms);
}

Task<> Registry::start() {
  for (const Job& job : start_jobs_) co_await job();
}

Task<> Registry::done() {
  co_return;
}

}  // namespace qiguan::rpc
