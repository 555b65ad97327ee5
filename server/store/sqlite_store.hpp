#pragma once

#include <filesystem>
#include <memory>

#include "server/base/clock.hpp"
#include "server/store/live_store.hpp"
#include "server/store/sql.hpp"

namespace qiguan::store {

// The live store of a node that is alone. Throws Unavailable if the file can't be used.
std::unique_ptr<LiveStore> make_sqlite_store(Loop& loop, const Clock& clock,
                                             const std::filesystem::path& file);

// The messages that SQLite lacks. With them several nodes can share one database, as in the simulation.
class Relay : public Subscriptions {
 public:
  // Says whether that was needed. Throws Unavailable.
  virtual bool reconnect() = 0;
  // These two are called from the store's jobs.
  virtual void publish(const std::string& channel, const std::string& message) = 0;
  virtual bool has_listener(const std::string& channel) const = 0;
};

// `sql` has been through prepare_live_tables().
std::unique_ptr<LiveStore> make_sqlite_store(Loop& loop, const Clock& clock, std::shared_ptr<Sql> sql,
                                             Relay& relay);
void prepare_live_tables(Sql& sql);

}  // namespace qiguan::store
