#include "server/features/tournaments/together.hpp"

#include <memory>
#include <utility>

#include <spdlog/spdlog.h>

#include "server/base/refusal.hpp"

namespace qiguan::tournaments {
namespace {

struct Progress {
  std::size_t running = 0;
  bool all_succeeded = true;
  Resume<> resume;
};

Task<> run_one(Task<> task, std::shared_ptr<Progress> progress) {
  bool succeeded = false;
  try {
    co_await std::move(task);
    succeeded = true;
  } catch (const Refusal& refusal) {
    spdlog::debug("A tournament's job was refused: {}", refusal.what());
  } catch (const Unavailable&) {
    // The stores report their own failures.
  } catch (const std::exception& error) {
    spdlog::error("A tournament's job failed: {}", error.what());
  }
  progress->all_succeeded = progress->all_succeeded && succeeded;
  if (--progress->running == 0 && progress->resume) std::exchange(progress->resume, nullptr)(nullptr, {});
}

}  // namespace

Task<bool> run_together(Loop& loop, std::vector<Task<>> tasks) {
  const auto progress = std::make_shared<Progress>();
  progress->running = tasks.size();
  for (Task<>& task : tasks) spawn(loop, run_one(std::move(task), progress));
  if (progress->running > 0)
    co_await suspend<>([&](Resume<> resume) { progress->resume = std::move(resume); });
  co_return progress->all_succeeded;
}

}  // namespace qiguan::tournaments
