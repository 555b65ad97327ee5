#include "server/base/worker.hpp"

#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>

#include "server/base/refusal.hpp"

namespace qiguan {

Worker::Worker(Loop& loop, std::string name)
    : loop_(loop), name_(std::move(name)), thread_(std::make_unique<boost::asio::thread_pool>(1)) {}

Worker::~Worker() = default;

void Worker::start(std::function<void()> job, std::function<void(std::exception_ptr)> done) {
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
