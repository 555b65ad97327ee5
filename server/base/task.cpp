#include "server/base/task.hpp"

#include <spdlog/spdlog.h>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/post.hpp>

namespace qiguan {

void spawn(Loop& loop, Task<> task) {
  boost::asio::co_spawn(loop, std::move(task), [](const std::exception_ptr& escaped) {
    try {
      if (escaped) std::rethrow_exception(escaped);
    } catch (const std::exception& error) {
      spdlog::error("A background task failed: {}", error.what());
    }
  });
}

void post(Loop& loop, std::function<void()> job) {
  boost::asio::post(loop, std::move(job));
}

}  // namespace qiguan
