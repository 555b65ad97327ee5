#include "server/store/redis_client.hpp"

#include <utility>

#include "server/store/embedded.hpp"

namespace qiguan::store {
namespace {

std::map<std::string_view, std::string> script_sources() {
  std::map<std::string_view, std::string> sources;
  for (const EmbeddedFile& file : embedded::redis_scripts()) sources[file.path] = file.content;
  const std::string prelude = sources.extract("prelude.lua").mapped();
  for (auto& [name, source] : sources) {
    if (name != "log_move.lua") source.insert(0, prelude);
  }
  return sources;
}

}  // namespace

std::string script_source(std::string_view name) {
  return script_sources().at(name);
}

RedisClient::RedisClient(Loop& loop, Clock& clock, const Address& address, ReplicaWait wait)
    : loop_(loop),
      clock_(clock),
      database_(address.database),
      wait_(wait),
      replicas_(wait.replicas),
      connection_(loop, clock, address) {
  connection_.on_replicated = [this](std::int64_t count) { replicas_.on_wait_answered(count); };
}

Task<> RedisClient::reconnect(Endpoint primary) {
  greeted_ = false;
  connection_.open(primary);
  RedisReply reply = co_await connection_.call(redis_command("INFO"));
  const RedisInfo info{std::move(reply.text)};
  if (!info.wrong_kind().empty()) throw connection_.failure(info.wrong_kind());
  if (info.is_replica()) throw connection_.failure("it is a replica, but qiguan needs the primary");
  run_id_ = "run_id:" + info["run_id"];                                                // as 0.1.0 stores it
  if (wait_.replicas > 0) co_await connection_.call(redis_command("WAIT", "0", "1"));  // is it allowed?
  if (!database_.empty()) co_await connection_.call(redis_command("SELECT", database_));
  const auto sources = script_sources();
  for (const auto& script : sources) {
    const RedisReply loaded = co_await connection_.call(redis_command("SCRIPT", "LOAD", script.second));
    digests_[script.first] = loaded.text;
  }
  replicas_.on_connected(info);
  greeted_ = true;
}

void RedisClient::wait_for_replicas() {
  if (is_ready() && replicas_.awaited() > 0)
    connection_.wait_for_replicas(replicas_.awaited(), wait_.timeout_ms);
}

Task<> RedisClient::observe_replicas() {
  RedisReply reply = co_await call(redis_command("INFO", "replication"));
  const RedisInfo info{std::move(reply.text)};
  replicas_.observe(info, clock_.now_ms());
}

Task<RedisReply> RedisClient::call(std::vector<std::string> command) {
  if (!is_ready()) throw connection_.failure("not connected");
  co_return co_await connection_.call(std::move(command));
}

Task<RedisReply> RedisClient::run(std::string_view script, std::vector<std::string> arguments) {
  if (!is_ready()) throw connection_.failure("not connected");
  arguments.insert(arguments.begin(), {"EVALSHA", digest_of(script), "0"});
  RedisReply reply = co_await connection_.ask(arguments);
  if (lacks_script(reply)) reply = co_await call(std::move(arguments));
  if (reply.kind == RedisReply::Kind::error) throw connection_.failure(reply.text);
  co_return reply;
}

void RedisClient::send(std::initializer_list<std::string_view> command, RedisConnection::Done done) {
  if (is_ready()) return connection_.send(command, std::move(done));
  if (done) post(loop_, [done = std::move(done)] { done({RedisReply::Kind::error}); });
}

bool RedisClient::lacks_script(const RedisReply& reply) {
  if (reply.kind != RedisReply::Kind::error || !reply.text.starts_with("NOSCRIPT")) return false;
  if (std::exchange(loading_, true)) return true;
  for (const auto& [name, source] : script_sources())
    connection_.send({"SCRIPT", "LOAD", source}, [this](const RedisReply&) { loading_ = false; });
  return true;
}

}  // namespace qiguan::store
