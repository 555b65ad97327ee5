#include <fmt/core.h>

#include "common/text/strings.hpp"
#include "server/maintenance/blocking_redis.hpp"
#include "server/maintenance/checks.hpp"
#include "server/store/redis_client.hpp"

namespace qiguan::maintenance {
namespace {

// The answer to INFO, which needs no more rights than a node has.
struct RedisInfo {
  std::string lines;

  std::string operator[](const std::string& name) const {
    const std::size_t found = lines.find('\n' + name + ':');
    if (found == std::string::npos) return "";
    const std::size_t start = found + name.size() + 2;
    return lines.substr(start, lines.find('\r', start) - start);
  }
};

void check_redis_health(const RedisInfo& info, Findings& findings) {
  if (info["role"] == "slave") findings.error("it is a replica, but qiguan needs the primary");
  if (info["aof_last_write_status"] == "err" || info["rdb_last_bgsave_status"] == "err")
    findings.error("its last write to disk failed, after which it refuses changes; see its log");
  const std::size_t limit = text::whole_number(info["maxmemory"]).value_or(0);
  if (limit == 0) return;
  const std::size_t percent = 100 * text::whole_number(info["used_memory"]).value_or(0) / limit;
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
    script = redis.ask({"EVALSHA", script.text, "0", info["role"] == "slave" ? "read" : "write"});
  if (script.kind == store::RedisReply::Kind::error) findings.error("can't run scripts: " + script.text);
  // Last, as a subscriber can do little else.
  const store::RedisReply channel = redis.ask({"SUBSCRIBE", "qiguan:check"});
  if (channel.kind == store::RedisReply::Kind::error)
    findings.error("can't subscribe to the channels qiguan:*: " + channel.text);
}

}  // namespace

void check_redis(const store::Address& address, Findings& findings) {
  findings.about("redis", [&] {
    BlockingRedis redis(address);
    redis.refuse_newer_format();
    const RedisInfo info{redis.call({"INFO"}).text};
    findings.ok(fmt::format("version {} at {} answers, and {}", info["redis_version"],
                            address.host_and_port(), redis.holds_site() ? "holds a site" : "is empty"));
    check_redis_health(info, findings);
    check_redis_durability(redis, info, findings);
    check_redis_rights(redis, info, findings);
  });
}

}  // namespace qiguan::maintenance
