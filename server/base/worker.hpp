#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>

#include "server/base/refusal.hpp"
#include "server/base/requester.hpp"

namespace qiguan {

// The job did not run, as it found the queue full or waited in it too long.
struct WorkerBusy : Unavailable {
  using Unavailable::Unavailable;
};
// The job did not run, as its requester has their share of the queue already.
struct OverShare : WorkerBusy {
  using WorkerBusy::WorkerBusy;
};

// Threads for work that blocks or takes long. Requesters take turns (see FairQueue), and the jobs of each run
// in order, one at a time.
class Worker {
 public:
  static constexpr std::size_t kMaxJobs = 16384;
  static constexpr std::size_t kMaxJobsOfUser = 512;
  static constexpr std::size_t kMaxJobsOfAddress = 1024;  // once the queue is half full
  static constexpr std::chrono::seconds kMaxWait{5};

  // Takes the place of the threads of all workers that are made on this loop afterwards, so that a simulation
  // decides when their jobs run. It gets a worker's name and the arguments of start().
  using StandIn = std::function<void(const std::string& name, std::function<void()> job,
                                     std::function<void(std::exception_ptr)> done)>;
  static void use_stand_in(Loop& loop, StandIn stand_in);

  Worker(Loop& loop, std::string name, std::size_t threads = 1);
  ~Worker();

  // `done` is called on the loop, with what `job` threw if anything.
  void start(std::function<void()> job, std::function<void(std::exception_ptr)> done,
             Requester requester = {});

  // For the current requester. The caller is suspended while `job` runs, so `job` may refer to its variables.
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
  class Threads;

  Task<> finish(std::function<void()> job);

  Loop& loop_;
  std::string name_;
  std::unique_ptr<Threads> threads_;  // null where there is a stand-in
};

}  // namespace qiguan
