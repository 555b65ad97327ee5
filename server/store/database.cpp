#include "server/store/database.hpp"

#include <spdlog/spdlog.h>

#include "server/base/metrics.hpp"
#include "server/store/counter_table.hpp"
#include "server/store/migrations.hpp"
#include "server/store/mysql.hpp"

namespace qiguan::store {
namespace {

// A former primary keeps its clients, while new connections look the address up again and find its successor.
template <class... Lanes>
void drop_connections(Lanes&... lanes) {
  const std::scoped_lock lock(lanes.mutex...);
  ((lanes.idle.clear(), ++lanes.generation), ...);
}

}  // namespace

Database::Database(Loop& loop, Clock& clock, Opener open)
    : loop_(loop),
      open_(std::move(open)),
      reads_{.transactional = false, .worker = Worker(loop, "the database's reader", kReaders)},
      writes_{.transactional = true, .worker = Worker(loop, "the database's writer")},
      next_check_(clock, [this] { spawn(loop_, check()); }),
      check_overdue_(clock, [this] { set_up(false, "it does not answer"); }) {
  migrate(*writes_.idle.emplace_back(open_()));
  next_check_.set_in(kSecondMs);
}

Task<> Database::run_on(Lane& lane, std::function<void(Sql&)> job) {
  const Stopwatch watch;
  try {
    co_await lane.worker.run([&] {
      constexpr int kTries = 3;
      for (int tries = 1;; ++tries) {
        try {
          return attempt(lane, job);
        } catch (const WorthRetrying&) {
          if (tries == kTries) throw;
        }
      }
    });
  } catch (const WorkerBusy&) {
    throw;  // which says nothing of the database
  } catch (const Unavailable&) {
    if (lane.transactional) takes_writes_ = false;
    throw;
  }
  metrics().database_latency.record(watch.elapsed());
}

void Database::attempt(Lane& lane, const std::function<void(Sql&)>& job) {
  std::unique_ptr<Sql> sql;
  std::unique_lock lock(lane.mutex);
  const int generation = lane.generation;
  if (!lane.idle.empty()) {
    sql = std::move(lane.idle.back());
    lane.idle.pop_back();
  }
  lock.unlock();
  if (!sql) sql = open_();
  std::exception_ptr refusal;
  try {
    lane.transactional ? sql->in_transaction([&] { job(*sql); }) : job(*sql);
  } catch (const ReadOnly&) {
    met_read_only_ = true;
    drop_connections(reads_, writes_);  // or readers would miss what the next try writes
    throw;
  } catch (const Unavailable&) {
    drop_connections(lane);  // what ended one connection has likely ended the others
    throw;
  } catch (...) {
    refusal = std::current_exception();
  }
  lock.lock();
  if (generation == lane.generation) lane.idle.push_back(std::move(sql));
  if (refusal) std::rethrow_exception(refusal);
}

Task<> Database::try_a_write() {
  trying_a_write_ = true;
  try {
    co_await write([](Sql& sql) { reserve_numbers(sql, Counter::eras, 1); });
    takes_writes_ = true;
  } catch (const Unavailable& error) {
    spdlog::debug("The database takes no writes: {}", error.what());
  }
  trying_a_write_ = false;
}

Task<> Database::check() {
  if (!takes_writes_ && !trying_a_write_) spawn(loop_, try_a_write());
  check_overdue_.set_in(3 * kSecondMs);
  try {
    const bool read_only = co_await read([](Sql& sql) {
      sql.run("SELECT MAX(version) FROM migrations");
      return is_read_only(sql);
    });
    // No error tells a node that only reads, or a user whose rights override read_only. They are dropped once
    // more afterwards, as some may have been opened just before the address moved.
    if (met_read_only_.exchange(read_only) || read_only) drop_connections(reads_, writes_);
    set_up(true);
  } catch (const Unavailable& error) {
    set_up(false, error.what());
  }
  check_overdue_.cancel();
  next_check_.set_in(kSecondMs);
}

void Database::set_up(bool up, const char* cause) {
  if (up && !up_) spdlog::info("The database is back.");
  if (!up && up_) spdlog::error("The database is down; battles go on without it. {}", cause);
  up_ = up;
}

}  // namespace qiguan::store
