#pragma once

#include <cstdint>
#include <functional>
#include <list>
#include <optional>
#include <string>
#include <vector>

#include "server/store/redis_connection.hpp"

namespace qiguan::store {

// Knows which Redis the Sentinels name as the primary. It asks all of them, since one that was cut off still
// names the deposed one: every second, and whenever one announces a failover.
class RedisSentinels {
 public:
  // One Sentinel's latest answer.
  struct Report {
    Endpoint sentinel;
    std::optional<Endpoint> primary;
    std::string failure;        // if it names none
    std::int64_t epoch = 0;     // rises with each failover
    std::int64_t replicas = 0;  // that it knows of, dead or alive
    std::string no_quorum;      // why it could not fail over; empty if it could
  };

  RedisSentinels(Loop& loop, Clock& clock, const Address& address);

  // Called when they name another primary than before.
  std::function<void(const Endpoint& primary)> on_switch;

  // Asks afresh, and from then on keeps watch. If none answers it gives the last that was named, or throws
  // Unavailable.
  Task<Endpoint> find_primary();
  // Asks afresh, and waits for each.
  Task<std::vector<Report>> survey();
  // Whether one that is in touch with a majority names the primary, which therefore has no successor.
  bool vouch_for_primary() const;
  // Unlike a node, they remember through a restart how many the primary had.
  std::int64_t known_replicas() const;
  // Whether this process has stood still since find_primary(), for long enough to have missed a failover.
  bool may_be_outdated() const;

 private:
  struct Sentinel {
    Sentinel(Loop& loop, Clock& clock, const Address& login, const Endpoint& endpoint);

    RedisConnection questions;
    RedisConnection news;
    Report report;
    Report next_report;
    bool is_asked = false;
    bool must_ask_again = false;
    bool is_awaited = false;
  };

  Task<> ask_and_wait(bool for_each);
  void ask_all();
  void ask(Sentinel& sentinel);
  void on_answer(Sentinel& sentinel, const RedisReply& address);
  void choose_primary();

  Clock& clock_;
  std::string primary_name_;
  std::list<Sentinel> sentinels_;
  std::optional<Endpoint> primary_;
  std::int64_t epoch_ = 0;
  Ms asked_at_ = 0;
  bool stood_still_ = false;
  Alarm next_round_;
};

}  // namespace qiguan::store
