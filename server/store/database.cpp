#include "server/store/database.hpp"

#include <spdlog/spdlog.h>

#include "server/base/metrics.hpp"
#include "server/store/counter_table.hpp"
#include "server/store/migrations.hpp"

namespace qiguan::store {

Database::Database(Loop& loop, Clock& clock, Opener open)
    : loop_(loop),
      open_(std::move(open)),
      reads_{false, nullptr, Worker(loop, "the database's reader")},
      writes_{true, open_(), Worker(loop, "the database's writer")},
      next_check_(clock, [this] { spawn(loop_, check()); }),
      check_overdue_(clock, [this] { set_up(false, "it does not answer"); }) {
  migrate(*writes_.sql);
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
  } catch (const Unavailable&) {
    if (lane.transactional) takes_writes_ = false;
    throw;
  }
  metrics().database_latency.record(watch.elapsed());
}

void Database::attempt(Lane& lane, const std::function<void(Sql&)>& job) {
  try {
    if (!lane.sql) lane.sql = open_();
    if (!lane.transactional) return job(*lane.sql);
    lane.sql->in_transaction([&] { job(*lane.sql); });
  } catch (const Unavailable&) {
    lane.sql.reset();
    throw;
  }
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
    co_await read([](Sql& sql) { sql.run("SELECT MAX(version) FROM migrations"); });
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
