#pragma once

#include <cstdio>
#include <memory>

#include "server/app/settings.hpp"
#include "server/store/database.hpp"
#include "server/store/live_store.hpp"

namespace qiguan::app {

// Redis and MySQL, or two SQLite files in a folder that this process has to itself.
struct Stores {
  // Throws with the cause if a store can't be opened.
  Stores(Loop& loop, Clock& clock, const Settings& settings);

  std::unique_ptr<std::FILE, int (*)(std::FILE*)> folder_lock{nullptr, std::fclose};
  std::unique_ptr<store::LiveStore> live;
  std::unique_ptr<store::Database> database;
};

// For other connections to the database, also from a command that runs beside the server.
store::Database::Opener database_opener(const Settings& settings);

}  // namespace qiguan::app
