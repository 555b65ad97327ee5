#include "server/app/backup_scheduler.hpp"

#include <algorithm>
#include <ctime>
#include <map>
#include <sstream>

#include <fmt/chrono.h>
#include <spdlog/spdlog.h>

#include "server/maintenance/backup.hpp"

namespace qiguan::app {
namespace {

using maintenance::Path;

constexpr Ms kRetryMs = 10 * kMinuteMs;

Path backup_name(Ms at) {
  return fmt::format("qiguan-{:%Y%m%d-%H%M%S}.backup", fmt::gmtime(static_cast<std::time_t>(at / kSecondMs)));
}

// By time. Files with other names are the operator's.
std::map<Ms, Path> scheduled_backups(const Path& folder) {
  std::map<Ms, Path> backups;
  std::error_code missing;
  for (const auto& entry : std::filesystem::directory_iterator(folder, missing)) {
    std::tm time{};
    const char* rest = strptime(entry.path().filename().c_str(), "qiguan-%Y%m%d-%H%M%S", &time);
    const Ms at = timegm(&time) * kSecondMs;
    if (rest && entry.path().filename() == backup_name(at)) backups.emplace(at, entry.path());
  }
  return backups;
}

// The old ones go only once the new one is safe.
void back_up_and_prune(const maintenance::DataFolder& site, const Path& folder, std::size_t keep, Ms now_ms) {
  if (!exists(folder)) maintenance::make_private_folder(folder);
  std::ostringstream report;
  const Path file = folder / backup_name(now_ms);
  maintenance::back_up(site, file, true, now_ms, report);
  std::map<Ms, Path> others = scheduled_backups(folder);
  std::erase_if(others, [&](const auto& backup) { return backup.second == file; });
  for (; others.size() >= keep; others.erase(others.begin())) remove(others.begin()->second);
  spdlog::info("Backed up in {}.", file.string());
}

}  // namespace

BackupScheduler::BackupScheduler(Loop& loop, Clock& clock, const Settings& settings)
    : clock_(clock),
      schedule_(settings.backup),
      folder_(schedule_.folder.empty() ? Path(settings.data) / "backups" : Path(schedule_.folder)),
      next_(clock, [this] { back_up(); }) {
  if (!settings.mysql) site_ = maintenance::DataFolder{settings.data};
  if (schedule_.every_ms == 0) return;
  if (!site_)
    throw std::invalid_argument(
        "backup.every_ms is for the embedded store; MySQL and Redis have their own tools");
  worker_.emplace(loop, "the maker of backups");
  if (const auto backups = scheduled_backups(folder_); !backups.empty()) last_at_ = backups.rbegin()->first;
  next_.set_in(std::clamp<Ms>(last_at_.value_or(0) + schedule_.every_ms - clock.wall_ms(), kSecondMs,
                              schedule_.every_ms));
}

void BackupScheduler::back_up() {
  const Ms now = clock_.wall_ms();
  const auto plan_next = [this, now](const std::exception_ptr& error) {
    last_failed_ = error != nullptr;
    next_.set_in(last_failed_ ? std::min(kRetryMs, schedule_.every_ms) : schedule_.every_ms);
    try {
      if (error) std::rethrow_exception(error);
      last_at_ = now;
    } catch (const std::exception& failure) {
      spdlog::error("The scheduled backup failed: {}", failure.what());
    }
  };
  worker_->start([this, now] { back_up_and_prune(*site_, folder_, schedule_.keep, now); }, plan_next);
}

site::Storage BackupScheduler::storage() const {
  site::Storage report{
      .last_backup_at = last_at_, .backs_up = schedule_.every_ms > 0, .last_backup_failed = last_failed_};
  std::error_code unknown;
  const auto space = std::filesystem::space(site_ ? site_->path : Path(), unknown);
  if (!unknown) report.free_bytes = static_cast<std::int64_t>(space.available);
  return report;
}

}  // namespace qiguan::app
