#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "server/base/time.hpp"
#include "server/store/redis_info.hpp"

namespace qiguan::store {

// Semi-synchronous replication: a write waits for this many replicas, but only for so long.
struct ReplicaWait {
  std::int64_t replicas = 0;
  Ms timeout_ms = 0;
};

// What a node knows of the primary's replicas. Once a replica has let a WAIT time out, writes go on without
// it until it has caught up, so that a dead one costs one pause.
class RedisReplicas {
 public:
  explicit RedisReplicas(std::int64_t wanted) : wanted_(wanted), awaited_(wanted) {}

  // For how many a write waits now.
  std::int64_t awaited() const { return awaited_; }
  bool are_too_few() const { return awaited_ < wanted_; }
  // Whether this primary once had more of them, as seen here or as others have `known`.
  bool has_lost_any(std::int64_t known) const { return following_ < most_following_ || following_ < known; }

  // With all of INFO, from each new connection.
  void on_connected(const RedisInfo& info);
  // With its section on replication.
  void observe(const RedisInfo& info, Ms now);
  void on_wait_answered(std::int64_t replicas);

 private:
  // Where the primary stood at some time.
  struct Mark {
    std::int64_t offset = 0;
    Ms at = 0;
  };

  void await(std::int64_t replicas);

  std::int64_t wanted_;
  std::int64_t awaited_;
  std::int64_t following_ = 0;
  std::int64_t most_following_ = 0;
  std::string run_id_;
  std::optional<Mark> mark_;
};

}  // namespace qiguan::store
