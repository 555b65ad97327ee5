#include "server/app/stores.hpp"

#include <sys/file.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

#include <fmt/core.h>

#include "server/store/redis_store.hpp"
#include "server/store/sqlite_store.hpp"

namespace qiguan::app {

Stores::Stores(Loop& loop, Clock& clock, const Settings& settings) {
  if (settings.redis) {
    live = store::make_redis_store(loop, clock, *settings.redis);
    database = std::make_unique<store::Database>(loop, clock, database_opener(settings));
    return;
  }

  const std::filesystem::path folder = settings.data;
  std::error_code reported_below;
  if (create_directories(folder, reported_below)) permissions(folder, std::filesystem::perms::owner_all);
  // The kernel lets go of the lock however the process ends.
  folder_lock.reset(std::fopen((folder / "lock").c_str(), "we"));
  if (!folder_lock) {
    throw std::runtime_error(fmt::format("can't use the data folder {}: {}", settings.data,
                                         reported_below ? reported_below.message() : std::strerror(errno)));
  }
  if (flock(fileno(folder_lock.get()), LOCK_EX | LOCK_NB) != 0) {
    throw std::runtime_error(
        fmt::format("another qiguan is already using the data folder {}", settings.data));
  }
  live = store::make_sqlite_store(loop, clock, folder / "live.sqlite");
  database = std::make_unique<store::Database>(loop, clock, database_opener(settings));
}

store::Database::Opener database_opener(const Settings& settings) {
  if (settings.mysql) return [mysql = *settings.mysql] { return open_mysql(mysql); };
  return [file = std::filesystem::path(settings.data) / "qiguan.sqlite"] { return store::open_sqlite(file); };
}

}  // namespace qiguan::app
