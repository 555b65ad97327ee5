#include "server/maintenance/blocking_redis.hpp"

#include <exception>
#include <utility>

#include "common/text/strings.hpp"
#include "server/store/migrations.hpp"

namespace qiguan::maintenance {
namespace {

struct Errands {
  std::size_t running = 0;
  std::exception_ptr failure;
};

Task<> run_errand(Task<> task, Errands& errands) {
  try {
    co_await std::move(task);
  } catch (const std::exception&) {
    if (!errands.failure) errands.failure = std::current_exception();
  }
  --errands.running;
}

template <class Result>
Task<> keep_result(Task<Result> task, Result& result) {
  result = co_await std::move(task);
}

template <class Result>
Result run_for_result(Loop& loop, Task<Result> task) {
  Result result;
  run_to_end(loop, keep_result(std::move(task), result));
  return result;
}

// On a loop of its own, which ends with the questions that are still open.
template <class Result>
Result ask_sentinels(const store::Address& address, Task<Result> (store::RedisSentinels::*question)()) {
  Loop loop{1};
  SystemClock clock{loop};
  store::RedisSentinels sentinels(loop, clock, address);
  return run_for_result(loop, (sentinels.*question)());
}

}  // namespace

void run_to_end(Loop& loop, std::vector<Task<>> tasks) {
  Errands errands{tasks.size()};
  for (Task<>& task : tasks) spawn(loop, run_errand(std::move(task), errands));
  loop.restart();
  while (errands.running > 0) loop.run_one();
  if (errands.failure) std::rethrow_exception(errands.failure);
}

void run_to_end(Loop& loop, Task<> task) {
  std::vector<Task<>> tasks;
  tasks.push_back(std::move(task));
  run_to_end(loop, std::move(tasks));
}

std::vector<store::RedisSentinels::Report> survey_sentinels(const store::Address& address) {
  return ask_sentinels(address, &store::RedisSentinels::survey);
}

BlockingRedis::BlockingRedis(const store::Address& address) : connection_(loop_, clock_, address) {
  connection_.open(address.has_sentinels() ? ask_sentinels(address, &store::RedisSentinels::find_primary)
                                           : address.endpoint);
  // Before SELECT, which a cluster refuses with less of a reason.
  info_.lines = call({"INFO"}).text;
  if (!info_.wrong_kind().empty()) throw connection_.failure(info_.wrong_kind());
  if (!address.database.empty()) call({"SELECT", address.database});
}

store::RedisReply BlockingRedis::ask(std::vector<std::string> command) {
  return run_for_result(loop_, connection_.ask(std::move(command)));
}

store::RedisReply BlockingRedis::call(std::vector<std::string> command) {
  store::RedisReply reply = ask(std::move(command));
  if (reply.kind == store::RedisReply::Kind::error) throw connection_.failure(reply.text);
  return reply;
}

void BlockingRedis::refuse_newer_format() {
  const auto stored =
      static_cast<std::int64_t>(text::whole_number(call({"GET", "qiguan:format"}).text).value_or(0));
  if (stored > kKnownFormat) throw store::newer_format("the live store in Redis", {stored, kKnownFormat});
}

bool BlockingRedis::holds_site() {
  return call({"EXISTS", "qiguan:generation"}).number > 0;
}

}  // namespace qiguan::maintenance
