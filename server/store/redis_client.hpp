#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "server/store/redis_connection.hpp"
#include "server/store/redis_replicas.hpp"

namespace qiguan::store {

// A file of lua/ as Redis gets it.
std::string script_source(std::string_view name);

// A connection to a primary that has chosen its database and loaded the scripts in lua/. Tasks throw
// Unavailable.
class RedisClient {
 public:
  RedisClient(Loop& loop, Clock& clock, const Address& address, ReplicaWait wait);

  bool is_ready() const { return greeted_ && connection_.is_open(); }
  Task<> reconnect(Endpoint primary);
  void close(const std::string& cause) { connection_.close(cause); }
  Unavailable failure(const std::string& cause) const { return connection_.failure(cause); }
  // New with each start of Redis, and another for each server.
  const std::string& run_id() const { return run_id_; }

  Task<RedisReply> call(std::vector<std::string> command);
  // A script gets its keys among its arguments.
  Task<RedisReply> run(std::string_view script, std::vector<std::string> arguments);

  // For the hot path. A reply that starts with NOSCRIPT means that the next try will find the script.
  void send(std::initializer_list<std::string_view> command, RedisConnection::Done done = nullptr);
  const std::string& digest_of(std::string_view script) { return digests_[script]; }
  bool lacks_script(const RedisReply& reply);

  // Holds back the replies to what was sent so far, until the replicas have it.
  void wait_for_replicas();
  const RedisReplicas& replicas() const { return replicas_; }
  Task<> observe_replicas();

 private:
  Loop& loop_;
  Clock& clock_;
  std::string database_;
  ReplicaWait wait_;
  RedisReplicas replicas_;
  RedisConnection connection_;
  std::map<std::string_view, std::string> digests_;  // by file name
  std::string run_id_;
  bool greeted_ = false;
  bool loading_ = false;
};

}  // namespace qiguan::store
