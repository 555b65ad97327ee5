#pragma once

#include <exception>
#include <functional>
#include <memory>
#include <type_traits>
#include <utility>
#include <variant>

#include <boost/asio/awaitable.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/use_awaitable.hpp>

// g++ 12 destroys twice the members of an aggregate, and the captures of a lambda, that are made inside a
// co_await expression. So name such a value first, and give lambdas there only [&].

namespace qiguan {

using Loop = boost::asio::io_context;

// Starts when it is awaited or spawned, not when it is made.
template <class T = void>
using Task = boost::asio::awaitable<T>;

// Runs the task up to its first wait. An exception that escapes it is logged.
void spawn(Loop& loop, Task<> task);

// Runs the job in a later turn of the loop. Any thread may call this.
void post(Loop& loop, std::function<void()> job);

// Resumes a waiting task, once. The task runs inside the call, so it sees the world as the caller left it.
template <class T = std::monostate>
using Resume = std::function<void(std::exception_ptr, T)>;

// Waits until the Resume that `start` is given has been called.
template <class T = std::monostate>
Task<T> suspend(std::type_identity_t<std::function<void(Resume<T>)>> start) {
  return boost::asio::async_initiate<const boost::asio::use_awaitable_t<>, void(std::exception_ptr, T)>(
      [start = std::move(start)](auto handler) {
        start([held = std::make_shared<decltype(handler)>(std::move(handler))](
                  std::exception_ptr error, T value) { (*held)(std::move(error), std::move(value)); });
      },
      boost::asio::use_awaitable);
}

}  // namespace qiguan
