#include "server/maintenance/live_copy.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "server/maintenance/blocking_redis.hpp"
#include "server/rooms/codec.hpp"
#include "server/rooms/listing.hpp"
#include "server/store/migrations.hpp"
#include "server/store/redis_store.hpp"
#include "server/store/sqlite.hpp"
#include "server/store/sqlite_nodes.hpp"
#include "server/store/sqlite_rooms.hpp"
#include "server/store/sqlite_store.hpp"

namespace qiguan::maintenance {
namespace {

// Redis has no tables, so each needs code here. Seats and listings follow from the rooms.
constexpr auto kLiveTables =
    std::to_array<std::string_view>({"backlog", "cache", "generation", "journals", "listings", "migrations",
                                     "nodes", "room_log", "rooms", "seats"});
constexpr std::int64_t kRowsAPipeline = 256;
constexpr const char* kCarrier = "move";

void require_arrived(bool arrived, const std::string& what) {
  if (!arrived) throw std::runtime_error("Redis does not give back " + what + " as it was written");
}

class LiveCopy {
 public:
  LiveCopy(store::SqliteFile& source, const store::Address& redis)
      : source_(source), target_(store::make_redis_store(loop_, clock_, redis)) {}

  LiveCounts run() {
    run_to_end(loop_, join(kCarrier, 0));
    const LiveCounts counts{
        .rooms = copy_rooms(),
        .backlog = copy_rows("SELECT battle_id, state FROM backlog", &LiveCopy::copy_ended_battle),
    };
    copy_rows("SELECT name, value, expires_at FROM cache", &LiveCopy::copy_cached);
    copy_rows("SELECT name, line, expires_at FROM journals ORDER BY id", &LiveCopy::copy_line);
    run_to_end(loop_, leave());
    return counts;
  }

 private:
  // Gives the count. The copies of one round trip start in the order of the rows.
  std::int64_t copy_rows(const std::string& select, Task<> (LiveCopy::*copy)(store::Row)) {
    std::int64_t count = 0;
    std::vector<Task<>> copies;
    source_.for_each_row(select, [&](store::Values values) {
      copies.push_back((this->*copy)(store::Row(std::move(values))));
      if (++count % kRowsAPipeline == 0) run_to_end(loop_, std::exchange(copies, {}));
    });
    run_to_end(loop_, std::move(copies));
    return count;
  }

  // A room's clocks have run up to the last mark of the node that wrote it, so each mark gets a node.
  std::int64_t copy_rooms() {
    std::int64_t count = 0;
    for (store::Row& row : source_.run("SELECT DISTINCT COALESCE(alive_at, 0) FROM rooms")) {
      const Ms alive_at = row.number();
      writer_ = fmt::format("{}-{}", kCarrier, alive_at);
      run_to_end(loop_, join(writer_, alive_at));
      count += copy_rows(fmt::format("SELECT id FROM rooms WHERE COALESCE(alive_at, 0) = {}", alive_at),
                         &LiveCopy::copy_room);
      run_to_end(loop_, target_->expel(writer_, store::kLastSeq));
    }
    return count;
  }

  Task<> copy_room(store::Row row) {
    const std::vector<std::string> ids(1, row.text());
    const store::StoredRoom stored = peek_rooms(source_, ids).at(0);
    const rooms::Room room = rooms::decode_room(stored.state, stored.log);
    any_doubtful_ |= stored.doubtful;
    store::Checkpoint checkpoint{.state = rooms::encode_checkpoint(room),
                                 .listings = rooms::listings_of(room)};
    for (const auto& seat : room.seats) {
      if (seat) checkpoint.seated.push_back(seat->user.id);
    }
    const store::RoomWrite saving{writer_, room.id, stored.epoch, room.seq, checkpoint};
    co_await write(saving);
    const std::vector<store::StoredRoom> arrived = co_await target_->peek(ids);
    require_arrived(arrived.size() == 1 && arrived[0].state == checkpoint.state, "a room");
  }

  // Only a room's checkpoint adds to the backlog, and the entry outlives the room.
  Task<> copy_ended_battle(store::Row row) {
    const std::string battle_id = row.text();
    const std::string state = row.text();
    store::RoomWrite change{kCarrier, "backlog-" + battle_id, 1, 1,
                            store::Checkpoint{.state = state, .ended_battle_id = battle_id}};
    co_await write(change);
    change.change = store::Erasure{};
    co_await write(change);
    const std::optional<std::string> arrived = co_await target_->backlog_find(battle_id);
    require_arrived(arrived == state, "an ended battle");
  }

  Task<> copy_cached(store::Row row) {
    const std::string key = row.text();
    const std::string value = row.text();
    if (const Ms left_ms = row.number() - clock_.now_ms(); left_ms > 0)
      co_await target_->cache_put(key, value, left_ms);
  }

  Task<> copy_line(store::Row row) {
    constexpr std::size_t kAll = std::size_t{1} << 30;  // the source has trimmed it
    const std::string key = row.text();
    const std::string line = row.text();
    if (const Ms left_ms = row.number() - clock_.now_ms(); left_ms > 0)
      co_await target_->journal_add(key, line, kAll, left_ms);
  }

  Task<> write(const store::RoomWrite& change) {
    const store::WriteResult result =
        co_await suspend<store::WriteResult>([&](Resume<store::WriteResult> resume) {
          target_->write(change,
                         [resume = std::move(resume)](store::WriteResult done) { resume(nullptr, done); });
        });
    if (result != store::WriteResult::stored)
      throw std::runtime_error("Redis did not take a room; it may have stopped, or be out of memory or disk");
  }

  Task<store::ClusterStatus> beat(const std::string& node, Ms alive_at, std::int64_t beats = 0) {
    store::Heartbeat heartbeat{node, generation_, beats, true, alive_at, clock_.now_ms(), kSecondMs};
    heartbeat.is_server = false;
    return target_->renew(std::move(heartbeat));
  }

  Task<> join(std::string node, Ms alive_at) {
    if (generation_.empty()) generation_ = (co_await beat(node, alive_at)).generation;
    const store::ClusterStatus status = co_await beat(node, alive_at);
    if (!status.renewed) throw std::runtime_error("Redis has restarted or lost data meanwhile");
  }

  Task<> leave() {
    co_await join(kCarrier, 0);
    // Doubtful rooms must stay so. A store that seems to have forgotten beats begins a new generation.
    if (any_doubtful_) co_await beat(kCarrier, 0, store::kLastSeq);
    co_await target_->expel(kCarrier, store::kLastSeq);
  }

  store::SqliteFile& source_;
  Loop loop_{1};
  SystemClock clock_{loop_};
  std::unique_ptr<store::LiveStore> target_;
  std::string generation_;
  std::string writer_;
  bool any_doubtful_ = false;
};

}  // namespace

void prepare_live_copy(const Path& file) {
  const auto sql = store::open_sqlite(file);
  prepare_live_tables(*sql);
  for (const std::string& table : tables_of(*sql)) {
    if (std::count(kLiveTables.begin(), kLiveTables.end(), table) == 0)
      throw std::runtime_error("the live store's table " + table + " has no place in Redis");
  }
  // That gives each room its node's last mark.
  for (store::Row& row : sql->run("SELECT node FROM nodes")) expel_node(*sql, row.text(), store::kLastSeq);
}

LiveCounts copy_live_store(const Path& file, const store::Address& redis) {
  const auto source = store::inspect_sqlite(file);
  return LiveCopy(*source, redis).run();
}

}  // namespace qiguan::maintenance
