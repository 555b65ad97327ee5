#include "server/app/stores.hpp"

#include <algorithm>

#include "server/maintenance/blocking_redis.hpp"
#include "server/store/migrations.hpp"
#include "server/store/redis_store.hpp"
#include "server/store/sqlite_store.hpp"

namespace qiguan::app {
namespace {

// Heartbeats queue behind a wait, which must cost a node neither its lease nor its connection.
store::ReplicaWait replica_wait(const Settings& settings) {
  return {settings.wait_replicas, std::min(settings.lease_ms / 3, kSecondMs)};
}

}  // namespace

Stores::Stores(Loop& loop, Clock& clock, const Settings& settings)
    : folder_lock(claim_stores(settings, maintenance::FolderLock::Use::serve)),
      live(settings.redis
               ? store::make_redis_store(loop, clock, *settings.redis, replica_wait(settings))
               : store::make_sqlite_store(loop, clock, maintenance::DataFolder{settings.data}.live())),
      database(std::make_unique<store::Database>(loop, clock, database_opener(settings))) {}

std::unique_ptr<maintenance::FolderLock> claim_stores(const Settings& settings,
                                                      maintenance::FolderLock::Use use) {
  if (!settings.redis) {
    const maintenance::DataFolder folder{settings.data};
    folder.create_if_missing();
    return std::make_unique<maintenance::FolderLock>(folder, use);
  }
  try {
    maintenance::BlockingRedis(*settings.redis).refuse_newer_format();
  } catch (const store::ForeignData&) {
    throw;
  } catch (const Unavailable&) {
    if (use == maintenance::FolderLock::Use::serve) throw;  // the others need only MySQL
  }
  store::migrate_mysql(settings.mysql.value());
  return nullptr;
}

store::Database::Opener database_opener(const Settings& settings) {
  if (settings.mysql) return [mysql = *settings.mysql] { return open_mysql(mysql); };
  return [file = maintenance::DataFolder{settings.data}.database()] { return store::open_sqlite(file); };
}

}  // namespace qiguan::app
