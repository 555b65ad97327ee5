#include "server/base/worker.hpp"

#include <mutex>

#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>

#include "server/base/fair_queue.hpp"

namespace qiguan {
namespace {

struct StandInService : boost::asio::execution_context::service {
  explicit StandInService(boost::asio::execution_context& loop) : service(loop) {}
  void shutdown() override {}

  static inline boost::asio::execution_context::id id;
  Worker::StandIn stand_in;
};

Worker::StandIn& stand_in_of(boost::asio::execution_context& loop) {
  return boost::asio::use_service<StandInService>(loop).stand_in;
}

}  // namespace

class Worker::Threads {
 public:
  struct Job {
    std::function<void()> work;
    std::function<void(std::exception_ptr)> done;
    std::chrono::steady_clock::time_point latest_start = std::chrono::steady_clock::now() + kMaxWait;
  };

  Threads(Loop& loop, std::string name, std::size_t count)
      : loop_(loop), name_(std::move(name)), pool_(count) {}

  void add(Requester requester, Job job) {
    const std::lock_guard lock(mutex_);
    if (std::exception_ptr refusal = objection_to(requester))
      return report(std::move(job), std::move(refusal));
    if (queue_.push(requester, std::move(job))) wake_one();
  }

 private:
  std::exception_ptr objection_to(Requester requester) const {
    const bool crowds_out_others =
        queue_.size() >= kMaxJobs / 2 && queue_.size_at_address_of(requester) >= kMaxJobsOfAddress;
    if (!requester.is_node() && (queue_.size_of(requester) >= kMaxJobsOfUser || crowds_out_others))
      return std::make_exception_ptr(OverShare(name_ + " has too many jobs of one requester"));
    if (queue_.size() >= kMaxJobs) return std::make_exception_ptr(WorkerBusy(name_ + " has too much to do"));
    return nullptr;
  }

  void wake_one() {
    boost::asio::post(pool_, [this] { run_next(); });
  }

  void run_next() {
    std::unique_lock lock(mutex_);
    auto [requester, job] = queue_.pop();
    lock.unlock();
    std::exception_ptr error;
    try {
      if (std::chrono::steady_clock::now() > job.latest_start) throw WorkerBusy(name_ + " is too slow");
      job.work();
    } catch (...) {
      error = std::current_exception();
    }
    job.work = nullptr;
    lock.lock();
    report(std::move(job), std::move(error));
    if (queue_.finish(requester)) wake_one();
  }

  void report(Job job, std::exception_ptr error) {
    post(loop_, [done = std::move(job.done), error = std::move(error)] { done(error); });
  }

  Loop& loop_;
  std::string name_;
  std::mutex mutex_;
  FairQueue<Job> queue_;
  boost::asio::thread_pool pool_;  // last, so that it stops first
};

void Worker::use_stand_in(Loop& loop, StandIn stand_in) {
  stand_in_of(loop) = std::move(stand_in);
}

Worker::Worker(Loop& loop, std::string name, std::size_t threads)
    : loop_(loop),
      name_(std::move(name)),
      threads_(stand_in_of(loop) ? nullptr : std::make_unique<Threads>(loop, name_, threads)) {}

Worker::~Worker() = default;

void Worker::start(std::function<void()> job, std::function<void(std::exception_ptr)> done,
                   Requester requester) {
  if (!threads_) return stand_in_of(loop_)(name_, std::move(job), std::move(done));
  threads_->add(requester, {std::move(job), std::move(done)});
}

Task<> Worker::finish(std::function<void()> job) {
  const Requester requester = co_await current_requester();
  co_await suspend<>([&](Resume<> resume) {
    start(
        std::move(job),
        [resume = std::move(resume)](std::exception_ptr error) { resume(std::move(error), {}); }, requester);
  });
}

}  // namespace qiguan
