#include "server/maintenance/move_target.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "server/base/random.hpp"
#include "server/maintenance/blocking_redis.hpp"
#include "server/store/migrations.hpp"

namespace qiguan::maintenance {
namespace {

constexpr const char* kMoveKey = "qiguan:move";

void erase_all_but_move_key(BlockingRedis& redis) {
  std::string cursor = "0";
  do {
    const store::RedisReply page = redis.call({"SCAN", cursor, "MATCH", "qiguan:*", "COUNT", "1000"});
    std::vector<std::string> command{"DEL"};
    for (const store::RedisReply& key : page.items.at(1).items) {
      if (key.text != kMoveKey) command.push_back(key.text);
    }
    if (command.size() > 1) redis.call(std::move(command));
    cursor = page.items.at(0).text;
  } while (cursor != "0");
}

}  // namespace

MoveTarget::MoveTarget(store::Address redis, const store::Address& mysql,
                       const std::vector<std::string>& tables)
    : redis_(std::move(redis)), sql_(open_mysql(mysql)) {
  // The connection holds the lock, also while Redis is filled. Tables are filled in any order.
  sql_->run_plain("SET SESSION wait_timeout = 600, foreign_key_checks = 0");
  lock_out_migrations(*sql_);
  std::string id = id_of_earlier_try();

  BlockingRedis live(redis_);
  live.refuse_newer_format();
  redis_run_id_ = live.info()["run_id"];
  const bool is_half_filled = !id.empty() && live.call({"GET", kMoveKey}).text == id;
  if (!is_half_filled && live.holds_site()) {
    throw std::runtime_error(
        fmt::format("Redis at {} holds a site already; a move needs an empty one, or another database number",
                    live.endpoint().host_and_port()));
  }

  if (id.empty()) {
    id = random_word(20);
    sql_->run_plain(fmt::format("CREATE TABLE IF NOT EXISTS {} (id VARBINARY(32) NOT NULL PRIMARY KEY)",
                                store::kUnfinishedMoveTable));
    sql_->run(fmt::format("INSERT INTO {} (id) VALUES (?)", store::kUnfinishedMoveTable), {id});
  }
  live.call({"SET", kMoveKey, id});
  if (is_half_filled) erase_all_but_move_key(live);
  for (const std::string& table : tables) sql_->run_plain(fmt::format("DROP TABLE IF EXISTS `{}`", table));
  migrate_from(0, *sql_);
}

std::string MoveTarget::id_of_earlier_try() {
  const std::vector<std::string> present = tables_of(*sql_);
  if (std::ranges::count(present, store::kUnfinishedMoveTable) > 0)
    return only_text(sql_->run(fmt::format("SELECT id FROM {}", store::kUnfinishedMoveTable))).value_or("");
  if (present.empty()) return "";
  if (std::ranges::count(present, "counters") > 0) readable_format(*sql_);  // a newer site is refused as such
  throw std::runtime_error(fmt::format(
      "the MySQL database is not empty (it has the table {}); a move needs a new one", present.front()));
}

void MoveTarget::finish() {
  BlockingRedis live(redis_);
  const std::string id = id_of_earlier_try();
  // A replica that lagged has the key, and may lack what came after it.
  if (live.info()["run_id"] != redis_run_id_)
    throw std::runtime_error("Redis has restarted or failed over meanwhile; run the move again");
  if (live.call({"GET", kMoveKey}).text != id) throw std::runtime_error("Redis has lost data meanwhile");
  sql_->run_plain(fmt::format("DROP TABLE {}", store::kUnfinishedMoveTable));
  live.ask({"DEL", kMoveKey});  // harmless if it stays
}

}  // namespace qiguan::maintenance
