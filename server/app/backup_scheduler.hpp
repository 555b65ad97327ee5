#pragma once

#include <optional>

#include "server/app/settings.hpp"
#include "server/base/clock.hpp"
#include "server/base/worker.hpp"
#include "server/features/site/storage.hpp"
#include "server/maintenance/data_folder.hpp"

namespace qiguan::app {

// Backs an embedded site up whenever the newest backup is older than backup.every_ms, and keeps the last few.
// The files' names are its only memory, so restarts don't put a backup off.
class BackupScheduler {
 public:
  BackupScheduler(Loop& loop, Clock& clock, const Settings& settings);

  site::Storage storage() const;

 private:
  void back_up();

  Clock& clock_;
  const site::BackupSchedule& schedule_;
  std::optional<maintenance::DataFolder> site_;  // none with Redis and MySQL
  maintenance::Path folder_;
  std::optional<Ms> last_at_;
  bool last_failed_ = false;
  Alarm next_;
  std::optional<Worker> worker_;  // last, so that it stops first
};

}  // namespace qiguan::app
