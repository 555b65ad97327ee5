#pragma once

#include <memory>

#include "server/app/settings.hpp"
#include "server/maintenance/data_folder.hpp"
#include "server/store/database.hpp"
#include "server/store/live_store.hpp"

namespace qiguan::app {

// Redis and MySQL, or two SQLite files in a folder that no other server uses.
struct Stores {
  // Throws with the cause if a store can't be opened.
  Stores(Loop& loop, Clock& clock, const Settings& settings);

  std::unique_ptr<maintenance::FolderLock> folder_lock;
  std::unique_ptr<store::LiveStore> live;
  std::unique_ptr<store::Database> database;
};

// Comes before either store is opened, so that neither is migrated if the other is from a newer version. An
// embedded site's folder is made if need be, and its lock must be kept. Other sites have no lock, and their
// MySQL is migrated here.
std::unique_ptr<maintenance::FolderLock> claim_stores(const Settings& settings,
                                                      maintenance::FolderLock::Use use);

// For other connections to the database, also from a command that runs beside the server.
store::Database::Opener database_opener(const Settings& settings);

}  // namespace qiguan::app
