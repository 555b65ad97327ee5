#pragma once

#include <string>

#include "server/archive/archiver.hpp"
#include "server/base/page.hpp"
#include "server/store/battle_table.hpp"

namespace qiguan::archive {

using store::Viewer;

// Ended battles, for those who may see them. Tasks throw Refusal or Unavailable.
class Replays {
 public:
  Replays(store::Database& database, store::LiveStore& live, Archiver& archiver)
      : database_(database), live_(live), archiver_(archiver) {}

  Task<store::BattleRecord> get(std::string battle_id, Viewer viewer);
  Task<Page<store::BattleHead>> list(std::string user_id, Viewer viewer, PageRequest page);

  // A battle has one code, which opens it to anyone.
  Task<std::string> share(std::string battle_id, Viewer viewer);
  Task<store::BattleRecord> get_shared(std::string code);

 private:
  Task<store::BattleRecord> load(std::string battle_id);

  store::Database& database_;
  store::LiveStore& live_;
  Archiver& archiver_;
};

}  // namespace qiguan::archive
