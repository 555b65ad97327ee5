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

Task<> RedisClient::reconnect() {
  greeted_ = false;
  co_await connection_.reopen();
  const RedisReply info = co_await connection_.call(redis_command("INFO"));
  if (info.text.find("cluster_enabled:1") != std::string::npos) {
    throw connection_.failure("this is a Redis Cluster, but qiguan needs a single Redis primary");
  }
  if (info.text.find("\nrole:slave") != std::string::npos)
    throw connection_.failure("it is a replica, but qiguan needs the primary");
  const std::size_t run_id_at = std::min(info.text.find("run_id:"), info.text.size());
  run_id_ = info.text.substr(run_id_at, info.text.find('\r', run_id_at) - run_id_at);
  if (!database_.empty()) co_await connection_.call(redis_command("SELECT", database_));
  const auto sources = script_sources();
  for (const auto& script : sources) {
    const RedisReply loaded = co_await connection_.call(redis_command("SCRIPT", "LOAD", script.second));
    digests_[script.first] = loaded.text;
  }
  greeted_ = true;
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
