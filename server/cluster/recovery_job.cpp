#include "server/cluster/recovery_job.hpp"

#include <spdlog/spdlog.h>

#include "server/base/refusal.hpp"

namespace qiguan::cluster {

void RecoveryJob::run(Task<> work) {
  state_ = State::running;
  spawn(loop_, run_and_log(std::move(work)));
}

Task<> RecoveryJob::run_and_log(Task<> work) {
  try {
    co_await std::move(work);
  } catch (const Unavailable& error) {
    spdlog::debug("Rooms without an owner must wait: {}", error.what());
  } catch (const std::exception& error) {
    spdlog::error("Rooms without an owner must wait: {}", error.what());
  }
  state_ = State::idle;
}

}  // namespace qiguan::cluster
