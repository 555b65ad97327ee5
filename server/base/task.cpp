#include "server/base/task.hpp"

#include <spdlog/spdlog.h>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/this_coro.hpp>

#include "server/base/requester.hpp"

namespace qiguan {
namespace {

namespace execution = boost::asio::execution;

// The loop's executor with a label. Asio hands a task's executor on to all that it awaits.
struct RequestExecutor {
  template <class Function>
  void execute(Function function) const {
    loop.execute(std::move(function));
  }
  Loop& query(execution::context_t) const noexcept { return loop.context(); }
  execution::blocking_t query(execution::blocking_t blocking) const noexcept {
    return boost::asio::query(loop, blocking);
  }
  RequestExecutor require(execution::blocking_t::never_t never) const {
    return {boost::asio::require(loop, never), requester};
  }
  RequestExecutor require(execution::blocking_t::possibly_t possibly) const {
    return {boost::asio::require(loop, possibly), requester};
  }
  bool operator==(const RequestExecutor&) const = default;

  Loop::executor_type loop;
  Requester requester;
};

void log_escaped(const std::exception_ptr& escaped) {
  try {
    if (escaped) std::rethrow_exception(escaped);
  } catch (const std::exception& error) {
    spdlog::error("A background task failed: {}", error.what());
  }
}

}  // namespace

void spawn(Loop& loop, Task<> task) {
  boost::asio::co_spawn(loop, std::move(task), &log_escaped);
}

void spawn_for(Requester requester, Loop& loop, Task<> task) {
  const boost::asio::any_io_executor executor = RequestExecutor{loop.get_executor(), requester};
  boost::asio::co_spawn(executor, std::move(task), &log_escaped);
}

Task<Requester> current_requester() {
  const boost::asio::any_io_executor executor = co_await boost::asio::this_coro::executor;
  const auto* labelled = executor.target<RequestExecutor>();
  co_return labelled ? labelled->requester : Requester();
}

void post(Loop& loop, std::function<void()> job) {
  boost::asio::post(loop, std::move(job));
}

}  // namespace qiguan
