#include "server/base/worker.hpp"

#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>

#include "server/base/refusal.hpp"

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

void Worker::use_stand_in(Loop& loop, StandIn stand_in) {
  stand_in_of(loop) = std::move(stand_in);
}

Worker::Worker(Loop& loop, std::string name)
    : loop_(loop),
      name_(std::move(name)),
      thread_(stand_in_of(loop) ? nullptr : std::make_unique<boost::asio::thread_pool>(1)) {}

Worker::~Worker() = default;

void Worker::start(std::function<void()> job, std::function<void(std::exception_ptr)> done) {
  if (!thread_) return stand_in_of(loop_)(name_, std::move(job), std::move(done));
  if (jobs_ == kMaxJobs) {
    post(loop_, [done = std::move(done), error = Unavailable(name_ + " has too much to do")] {
      done(std::make_exception_ptr(error));
    });
    return;
  }
  ++jobs_;
  const auto latest_start = std::chrono::steady_clock::now() + kMaxWait;
  boost::asio::post(*thread_, [this, latest_start, job = std::move(job), done = std::move(done)]() mutable {
    std::exception_ptr error;
    try {
      if (std::chrono::steady_clock::now() > latest_start) throw Unavailable(name_ + " is too slow");
      job();
    } catch (...) {
      error = std::current_exception();
    }
    post(loop_, [this, done = std::move(done), error = std::move(error)] {
      --jobs_;
      done(error);
    });
  });
}

Task<std::monostate> Worker::finish(std::function<void()> job) {
  return suspend<>([this, job = std::move(job)](Resume<> resume) {
    start(job, [resume = std::move(resume)](std::exception_ptr error) { resume(std::move(error), {}); });
  });
}

}  // namespace qiguan
