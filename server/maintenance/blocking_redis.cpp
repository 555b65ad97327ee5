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

Task<> keep_reply(Task<store::RedisReply> command, store::RedisReply& reply) {
  reply = co_await std::move(command);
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

BlockingRedis::BlockingRedis(const store::Address& address) : connection_(loop_, clock_, address) {
  run_to_end(loop_, connection_.reopen());
  // Before SELECT, which a cluster refuses with less of a reason.
  if (call({"INFO", "cluster"}).text.find("cluster_enabled:1") != std::string::npos)
    throw connection_.failure("this is a Redis Cluster, but qiguan needs a single Redis primary");
  if (!address.database.empty()) call({"SELECT", address.database});
}

store::RedisReply BlockingRedis::ask(std::vector<std::string> command) {
  store::RedisReply reply;
  run_to_end(loop_, keep_reply(connection_.ask(std::move(command)), reply));
  return reply;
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
