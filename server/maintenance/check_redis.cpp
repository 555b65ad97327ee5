#include <fmt/core.h>

#include "server/maintenance/blocking_redis.hpp"
#include "server/maintenance/checks.hpp"
#include "server/store/redis_client.hpp"

namespace qiguan::maintenance {
namespace {

using store::RedisInfo;

void check_sentinels(const store::Address& address, Findings& findings) {
  const std::vector<store::RedisSentinels::Report> reports = survey_sentinels(address);
  std::optional<store::Endpoint> named;
  for (const auto& report : reports) {
    const std::string sentinel = report.sentinel.host_and_port();
    if (!report.primary) {
      findings.warn(fmt::format("{}: {}", sentinel, report.failure));
      continue;
    }
    const std::string names =
        fmt::format("{} names {} as the primary", sentinel, report.primary->host_and_port());
    if (named && named != report.primary) {
      findings.warn(names + ", unlike the first");
    } else if (!report.no_quorum.empty()) {
      findings.warn(names + ", but could not replace it: " + report.no_quorum);
    } else {
      findings.ok(names + ", and has a quorum");
    }
    if (!named) named = report.primary;
  }
  if (reports.size() < 3)
    findings.warn("the address lists fewer than three, so a failover may not outlast the loss of one");
}

void check_replicas(BlockingRedis& redis, std::int64_t wanted, bool has_sentinels, Findings& findings) {
  const auto count = std::ssize(redis.info().replica_offsets());
  if (count == 0 && has_sentinels) findings.warn("it has no replica that Sentinel could promote");
  if (wanted == 0) {
    if (count > 0)
      findings.ok(fmt::format(
          "{} of its replicas keep up; with cluster.wait_replicas moves would wait for them", count));
    return;
  }
  const store::RedisReply trial = redis.ask({"WAIT", "0", "1"});
  if (trial.kind == store::RedisReply::Kind::error)
    return findings.error("cluster.wait_replicas needs the command WAIT: " + trial.text);
  const std::string tally =
      fmt::format("{} of its replicas keep up, and cluster.wait_replicas is {}", count, wanted);
  count >= wanted ? findings.ok(tally) : findings.warn(tally + "; moves are acknowledged without the rest");
}

void check_redis_health(const RedisInfo& info, Findings& findings) {
  if (info.is_replica()) findings.error("it is a replica, but qiguan needs the primary");
  if (info["aof_last_write_status"] == "err" || info["rdb_last_bgsave_status"] == "err")
    findings.error("its last write to disk failed, after which it refuses changes; see its log");
  const std::int64_t limit = info.number("maxmemory");
  if (limit == 0) return;
  const std::int64_t percent = 100 * info.number("used_memory") / limit;
  const std::string usage =
      fmt::format("it uses {}% of its maxmemory, and battles pause when that is full", percent);
  if (percent >= 100) {
    findings.error(usage);
  } else if (percent >= 80) {
    findings.warn(usage);
  }
}

void check_redis_durability(BlockingRedis& redis, const RedisInfo& info, Findings& findings) {
  if (const std::string policy = info["maxmemory_policy"]; !policy.empty() && policy != "noeviction")
    findings.warn(
        fmt::format("with {} it may evict what a site needs; set maxmemory-policy noeviction", policy));
  if (info["aof_enabled"] == "0") {
    findings.warn("it keeps no append-only file, so a crash can lose the latest moves; set appendonly yes");
    return;
  }
  const store::RedisReply sync = redis.ask({"CONFIG", "GET", "appendfsync"});  // hosted ones often refuse
  if (sync.items.size() == 2 && sync.items[1].text == "no")
    findings.warn(
        "it leaves syncing to the system, so a power cut can lose many moves; set appendfsync everysec");
}

// In the way of a node, since some hosted services and look-alikes refuse its scripts only when they run.
void check_redis_rights(BlockingRedis& redis, const RedisInfo& info, Findings& findings) {
  store::RedisReply script = redis.ask({"SCRIPT", "LOAD", store::script_source("check.lua")});
  if (script.kind != store::RedisReply::Kind::error)
    script = redis.ask({"EVALSHA", script.text, "0", info.is_replica() ? "read" : "write"});
  if (script.kind == store::RedisReply::Kind::error) findings.error("can't run scripts: " + script.text);
  // Last, as a subscriber can do little else.
  const store::RedisReply channel = redis.ask({"SUBSCRIBE", "qiguan:check"});
  if (channel.kind == store::RedisReply::Kind::error)
    findings.error("can't subscribe to the channels qiguan:*: " + channel.text);
}

}  // namespace

void check_redis(const store::Address& address, std::int64_t wait_replicas, Findings& findings) {
  if (address.has_sentinels()) findings.about("sentinel", [&] { check_sentinels(address, findings); });
  findings.about("redis", [&] {
    BlockingRedis redis(address);
    redis.refuse_newer_format();
    const RedisInfo& info = redis.info();
    findings.ok(fmt::format("version {} at {} answers{}, and {}", info["redis_version"],
                            redis.endpoint().host_and_port(), address.tls.is_required() ? " over TLS" : "",
                            redis.holds_site() ? "holds a site" : "is empty"));
    check_redis_health(info, findings);
    check_redis_durability(redis, info, findings);
    if (!info.is_replica()) check_replicas(redis, wait_replicas, address.has_sentinels(), findings);
    check_redis_rights(redis, info, findings);
  });
}

}  // namespace qiguan::maintenance
