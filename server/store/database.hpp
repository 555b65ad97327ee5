#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <type_traits>
#include <vector>

#include "server/base/clock.hpp"
#include "server/base/task.hpp"
#include "server/base/worker.hpp"
#include "server/store/sql.hpp"

namespace qiguan::store {

// Runs SQL off the loop, on a few connections for reads and one for writes, so that neither waits for the
// other. A job is run again if its connection was lost or it clashed with another node, but never once it may
// have been committed. Failures are thrown as Unavailable.
class Database {
 public:
  using Opener = std::function<std::unique_ptr<Sql>()>;

  static constexpr std::size_t kReaders = 4;

  // Connects and migrates before it returns.
  Database(Loop& loop, Clock& clock, Opener open);

  // Whether the latest of the checks made every second got a timely answer.
  bool is_up() const { return up_; }
  // False from a failed write until one succeeds, as on a full disk. One is tried every second.
  bool takes_writes() const { return takes_writes_; }

  template <class Job, class Result = std::invoke_result_t<Job, Sql&>>
  Task<Result> read(Job job) {
    return run<Result>(reads_, std::move(job));
  }

  // In one transaction.
  template <class Job, class Result = std::invoke_result_t<Job, Sql&>>
  Task<Result> write(Job job) {
    return run<Result>(writes_, std::move(job));
  }

 private:
  struct Lane {
    bool transactional;
    std::mutex mutex;
    std::vector<std::unique_ptr<Sql>> idle;  // the one used last is taken first, so few are opened
    int generation = 0;                      // rises when all are dropped; one in use then is not put back
    Worker worker;                           // last, so that it stops first
  };

  template <class Result, class Job>
  Task<Result> run(Lane& lane, Job job) {
    if constexpr (std::is_void_v<Result>) {
      co_await run_on(lane, std::ref(job));
    } else {
      std::optional<Result> result;
      co_await run_on(lane, [&](Sql& sql) { result = job(sql); });
      co_return std::move(*result);
    }
  }

  Task<> run_on(Lane& lane, std::function<void(Sql&)> job);
  void attempt(Lane& lane, const std::function<void(Sql&)>& job);
  Task<> check();
  Task<> try_a_write();
  void set_up(bool up, const char* cause = "");

  Loop& loop_;
  Opener open_;
  Lane reads_;
  Lane writes_;
  bool up_ = true;
  bool takes_writes_ = true;
  bool trying_a_write_ = false;
  std::atomic<bool> met_read_only_ = false;  // since the last check began
  Alarm next_check_;
  Alarm check_overdue_;
};

}  // namespace qiguan::store
