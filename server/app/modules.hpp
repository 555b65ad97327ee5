#pragma once

#include <memory>
#include <vector>

#include "server/app/backup_scheduler.hpp"
#include "server/app/core.hpp"

namespace qiguan::app {

// The features of a node. Each is installed as it is made, and may use those before it.
class Modules {
 public:
  Modules(Core& core, store::Database::Opener open_database, const Settings& settings);
  Modules(const Modules&) = delete;
  Modules& operator=(const Modules&) = delete;
  ~Modules();

 private:
  template <class Module, class... Needs>
  Module& add(Needs&&... needs);

  rpc::Registry& registry_;
  BackupScheduler backups_;
  std::vector<std::shared_ptr<void>> modules_;
};

}  // namespace qiguan::app
