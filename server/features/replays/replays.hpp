#pragma once

#include <string>

#include "server/archive/archiver.hpp"
#include "server/archive/battle_table.hpp"
#include "server/base/page.hpp"
#include "server/features/accounts/directory.hpp"

namespace qiguan::replays {

// Ended battles, for those who may see them. Tasks throw Refusal or Unavailable.
class Replays {
 public:
  Replays(store::Database& database, store::LiveStore& live, archive::Archiver& archiver,
          accounts::Directory& directory)
      : database_(database), live_(live), archiver_(archiver), directory_(directory) {}

  Task<archive::BattleRecord> get(std::string battle_id, archive::Viewer viewer);
  // These ask the database whether the viewer is an admin only if that would matter.
  Task<archive::BattleRecord> get(std::string battle_id, User viewer);
  Task<Page<archive::BattleHead>> list(std::string user_id, User viewer, PageRequest page);
  // For admins: all of a game that ended from `from` until before `to`, oldest first.
  Task<Page<archive::BattleRecord>> between(Ms from, Ms to, std::string game, PageRequest page);

  // A battle has one code, which opens it to anyone.
  Task<std::string> share(std::string battle_id, User viewer);
  Task<archive::BattleRecord> get_shared(std::string code);

 private:
  Task<archive::BattleRecord> load(std::string battle_id);

  store::Database& database_;
  store::LiveStore& live_;
  archive::Archiver& archiver_;
  accounts::Directory& directory_;
};

}  // namespace qiguan::replays
