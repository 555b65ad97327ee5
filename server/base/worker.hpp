#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>

#include "server/base/task.hpp"

namespace boost::asio {
class thread_pool;
}

namespace qiguan {

// A thread for work that blocks or takes long. Jobs run in order. One that finds the queue full, or has
// waited in it too long, fails with Unavailable without running.
class Worker {
 public:
  static constexpr std::size_t kMaxJobs = 16384;
  static constexpr std::chrono::seconds kMaxWait{5};

  // Takes the place of the threads of all workers that are made on this loop afterwards, so that a simulation
  // decides when their jobs run. It gets a worker's name and the arguments of start().
  using StandIn = std::function<void(const std::string& name, std::function<void()> job,
                                     std::function<void(std::exception_ptr)> done)>;
  static void use_stand_in(Loop& loop, StandIn stand_in);

  Worker(Loop& loop, std::string name);
  ~Worker();

  // `done` is called on the loop, with what `job` threw if anything.
  void start(std::function<void()> job, std::function<void(std::exception_ptr)> done);

  // The caller is suspended while `job` runs, so `job` may refer to the caller's variables.
  template <class Job, class Result = std::invoke_result_t<Job>>
  Task<Result> run(Job job) {
    if constexpr (std::is_void_v<Result>) {
      co_await finish(std::ref(job));
    } else {
      std::optional<Result> result;
      co_await finish([&] { result = job(); });
      co_return std::move(*result);
    }
  }

 private:
  Task<std::monostate> finish(std::function<void()> job);

  Loop& loop_;
  std::string name_;
  std::size_t jobs_ = 0;
  std::unique_ptr<boost::asio::thread_pool> thread_;
};

}  // namespace qiguan
