#include "server/store/sqlite_store.hpp"

#include <utility>

#include "server/base/metrics.hpp"
#include "server/base/worker.hpp"
#include "server/store/migrations.hpp"
#include "server/store/sqlite_nodes.hpp"
#include "server/store/sqlite_rooms.hpp"

namespace qiguan::store {
namespace {

struct NobodyElse final : Subscriptions {
  void add(const std::string&) override {}
  void remove(const std::string&) override {}
  Task<> catch_up() override { co_return; }
};

void put_in_cache(Sql& sql, const std::string& key, const std::string& value, Ms expires_at) {
  sql.run("REPLACE INTO cache (name, value, expires_at) VALUES (?, ?, ?)", {key, value, expires_at});
}

class SqliteStore final : public LiveStore {
 public:
  using Texts = std::vector<std::string>;

  SqliteStore(Loop& loop, const Clock& clock, std::shared_ptr<Sql> sql, Relay* relay)
      : loop_(loop), clock_(clock), sql_(std::move(sql)), relay_(relay), worker_(loop, "the live store") {}

  bool is_shared() const override { return relay_ != nullptr; }

  Task<ClusterStatus> renew(Heartbeat beat) override {
    const bool reconnects = relay_ && relay_->reconnect();
    const Ms now = clock_.now_ms();
    co_return co_await run([&](Sql& sql) {
      sql.run("DELETE FROM cache WHERE expires_at <= ?", {now});
      sql.run("DELETE FROM journals WHERE expires_at <= ?", {now});
      ClusterStatus status = renew_node(sql, beat, now);
      status.reconnected = reconnects;
      for (Member& member : status.members)
        member.listening =
            relay_ ? relay_->has_listener(node_channel(member.node)) : member.node == beat.node;
      return status;
    });
  }

  Task<> expel(std::string node, std::int64_t beats) override {
    co_await run([&](Sql& sql) { expel_node(sql, node, beats); });
  }

  void publish(const std::string& channel, const std::string& message) override {
    if (relay_)
      enqueue({[this, channel, message](Sql&) { relay_->publish(channel, message); }, [](const auto&) {}});
  }

  Subscriptions& subscriptions() override {
    return relay_ ? *static_cast<Subscriptions*>(relay_) : nobody_else_;
  }

  void write(const RoomWrite& write, std::function<void(WriteResult)> done) override {
    auto result = std::make_shared<WriteResult>();
    enqueue({[this, write, result, now = clock_.now_ms()](Sql& sql) {
               *result = write_room(sql, write);
               if (*result != WriteResult::stored) return;
               if (const auto* room = std::get_if<Checkpoint>(&write.change);
                   room && !room->ended_battle_id.empty()) {
                 for (const std::string& user_id : room->seated)
                   put_in_cache(sql, last_battle_key(user_id), room->ended_battle_id, now + kLastBattleMs);
               }
               if (relay_ && !write.news.empty()) relay_->publish(room_channel(write.room_id), write.news);
             },
             [result, watch = Stopwatch(), done = std::move(done)](const std::exception_ptr& error) {
               metrics().live_store_latency.record(watch.elapsed());
               done(error ? WriteResult::unknown : *result);
             }});
  }

  Task<std::vector<StoredRoom>> adopt(std::string node, Orphans kind, std::size_t limit,
                                      std::int64_t least_epoch) override {
    co_return co_await run([&](Sql& sql) { return adopt_rooms(sql, node, kind, limit, least_epoch); });
  }

  Task<Texts> rooms_of(std::string node) override {
    co_return co_await run(
        [&](Sql& sql) { return first_column(sql.run("SELECT id FROM rooms WHERE owner = ?", {node})); });
  }

  Task<> release(std::string node, Texts room_ids) override {
    co_await run([&](Sql& sql) {
      for (const std::string& id : room_ids)
        sql.run("UPDATE rooms SET owner = NULL WHERE id = ? AND owner = ?", {id, node});
    });
  }

  Task<std::vector<StoredRoom>> peek(Texts room_ids) override {
    co_return co_await run([&](Sql& sql) { return peek_rooms(sql, room_ids); });
  }

  Task<std::vector<std::int64_t>> seqs_of(Texts room_ids) override {
    return for_each(std::move(room_ids), seq_of_room);
  }

  Task<std::optional<std::string>> seat_of(std::string user_id) override {
    co_return co_await run([&](Sql& sql) {
      return only_text(sql.run("SELECT room_id FROM seats WHERE user_id = ?", {user_id}));
    });
  }

  Task<std::vector<std::string>> listed(std::string list, std::string after, std::size_t limit) override {
    co_return co_await run([&](Sql& sql) {
      return first_column(
          sql.run("SELECT entry FROM listings WHERE list = ? AND entry > ? ORDER BY entry LIMIT ?",
                  {list, after, static_cast<std::int64_t>(limit)}));
    });
  }

  Task<> roster_put(std::string roster, RosterEntry entry) override {
    co_await run([&](Sql& sql) {
      if (generation_of(sql, entry.node).empty()) throw Unavailable("this node is not a member");
      sql.run("REPLACE INTO roster (name, key, node, value) VALUES (?, ?, ?, ?)",
              {roster, entry.key, entry.node, entry.value});
    });
  }

  Task<> roster_drop(std::string roster, std::string key, std::string node) override {
    co_await run([&](Sql& sql) {
      sql.run("DELETE FROM roster WHERE name = ? AND key = ? AND ? IN (node, '')", {roster, key, node});
    });
  }

  Task<> roster_drop_all(std::string node) override {
    co_await run([&](Sql& sql) { sql.run("DELETE FROM roster WHERE node = ?", {node}); });
  }

  Task<std::vector<RosterEntry>> roster_find(std::string roster, Texts keys) override {
    co_return co_await run([&](Sql& sql) {
      std::vector<RosterEntry> entries;
      for (const std::string& key : keys) {
        for (Row& row : sql.run("SELECT node, value FROM roster WHERE name = ? AND key = ?", {roster, key}))
          entries.push_back({key, row.text(), row.text()});
      }
      return entries;
    });
  }

  Task<Texts> roster_keys(std::string roster, std::string after, std::size_t limit) override {
    co_return co_await run([&](Sql& sql) {
      return first_column(
          sql.run("SELECT DISTINCT key FROM roster WHERE name = ? AND key > ? ORDER BY key LIMIT ?",
                  {roster, after, static_cast<std::int64_t>(limit)}));
    });
  }

  Task<std::vector<std::int64_t>> roster_sizes(Texts rosters) override {
    return for_each(std::move(rosters), [](Sql& sql, const std::string& roster) {
      return sql.run("SELECT COUNT(DISTINCT key) FROM roster WHERE name = ?", {roster}).at(0).number();
    });
  }

  Task<std::optional<std::string>> backlog_find(std::string battle_id) override {
    co_return co_await run([&](Sql& sql) {
      return only_text(sql.run("SELECT state FROM backlog WHERE battle_id = ?", {battle_id}));
    });
  }

  Task<std::vector<std::string>> backlog_sample(std::size_t limit) override {
    co_return co_await run([&](Sql& sql) {
      return first_column(sql.run("SELECT state FROM backlog LIMIT ?", {static_cast<std::int64_t>(limit)}));
    });
  }

  Task<> backlog_erase(std::vector<std::string> battle_ids) override {
    const Values ids(battle_ids.begin(), battle_ids.end());
    co_await run([&](Sql& sql) {
      return sql.run_for_tuples("DELETE FROM backlog WHERE battle_id IN (", 1, ")", ids);
    });
  }

  Task<> cache_put(std::string key, std::string value, Ms lifetime_ms) override {
    const Ms expires_at = clock_.now_ms() + lifetime_ms;
    co_await run([&](Sql& sql) { put_in_cache(sql, key, value, expires_at); });
  }

  Task<std::optional<std::string>> cache_find(std::string key) override {
    const Ms now = clock_.now_ms();
    co_return co_await run([&](Sql& sql) {
      return only_text(sql.run("SELECT value FROM cache WHERE name = ? AND expires_at > ?", {key, now}));
    });
  }

  Task<> cache_erase(std::string key) override {
    co_await run([&](Sql& sql) { return sql.run("DELETE FROM cache WHERE name = ?", {key}); });
  }

  Task<std::int64_t> cache_add(std::string key, std::int64_t amount, Ms lifetime_ms) override {
    const Ms now = clock_.now_ms();
    co_return co_await run([&](Sql& sql) {
      sql.run("DELETE FROM cache WHERE name = ? AND expires_at <= ?", {key, now});
      sql.run("INSERT OR IGNORE INTO cache (name, value, expires_at) VALUES (?, 0, ?)",
              {key, now + lifetime_ms});
      return sql
          .run("UPDATE cache SET value = value + ? WHERE name = ? RETURNING CAST(value AS INTEGER)",
               {amount, key})
          .at(0)
          .number();
    });
  }

  Task<> journal_add(std::string key, std::string line, std::size_t keep, Ms lifetime_ms) override {
    const Ms expires_at = clock_.now_ms() + lifetime_ms;
    co_await run([&](Sql& sql) {
      sql.run("INSERT INTO journals (name, line, expires_at) VALUES (?, ?, ?)", {key, line, expires_at});
      return sql.run(
          "DELETE FROM journals WHERE id IN (SELECT id FROM journals WHERE name = ? ORDER BY id DESC LIMIT "
          "-1 OFFSET ?)",
          {key, static_cast<std::int64_t>(keep)});
    });
  }

  Task<std::vector<std::string>> journal(std::string key) override {
    co_return co_await run([&](Sql& sql) {
      return first_column(sql.run("SELECT line FROM journals WHERE name = ? ORDER BY id", {key}));
    });
  }

 private:
  struct Operation {
    std::function<void(Sql&)> work;
    std::function<void(std::exception_ptr)> done;
  };

  template <class Job, class Result = std::invoke_result_t<Job, Sql&>>
  Task<Result> run(Job job) {
    if constexpr (std::is_void_v<Result>) {
      co_await finish(std::ref(job));
    } else {
      Result result{};
      co_await finish([&](Sql& sql) { result = job(sql); });
      co_return result;
    }
  }

  Task<std::monostate> finish(std::function<void(Sql&)> work) {
    return suspend<>([this, work = std::move(work)](Resume<> resume) {
      enqueue(
          {work, [resume = std::move(resume)](std::exception_ptr error) { resume(std::move(error), {}); }});
    });
  }

  Task<std::vector<std::int64_t>> for_each(Texts names, std::int64_t (*number_of)(Sql&, const std::string&)) {
    co_return co_await run([&](Sql& sql) {
      std::vector<std::int64_t> numbers;
      numbers.reserve(names.size());
      for (const std::string& name : names) numbers.push_back(number_of(sql, name));
      return numbers;
    });
  }

  // What gathers during one commit shares the next. Rooms and connections bound its length.
  void enqueue(Operation operation) {
    gathered_.push_back(std::move(operation));
    if (!std::exchange(committing_, true)) post(loop_, [this] { commit(); });
  }

  void commit() {
    auto batch = std::make_shared<std::vector<Operation>>(std::exchange(gathered_, {}));
    const auto work = [this, &operations = *batch] {
      sql_->in_transaction([&] {
        for (const Operation& operation : operations) operation.work(*sql_);
      });
    };
    worker_.start(work, [this, batch](const std::exception_ptr& error) {
      for (const Operation& operation : *batch) operation.done(error);
      committing_ = !gathered_.empty();
      if (committing_) commit();
    });
  }

  Loop& loop_;
  const Clock& clock_;
  std::shared_ptr<Sql> sql_;
  Relay* relay_;
  NobodyElse nobody_else_;
  std::vector<Operation> gathered_;
  bool committing_ = false;
  Worker worker_;  // last, so that it stops first
};

}  // namespace

void prepare_live_tables(Sql& sql) {
  migrate(sql, "live");
  // Rosters and capabilities end with their node, so they need not reach the disk.
  sql.run_plain(
      "PRAGMA temp_store = MEMORY; "
      "CREATE TEMP TABLE roster (name TEXT, key TEXT, node TEXT, value TEXT, PRIMARY KEY (name, key, node)) "
      "WITHOUT ROWID; "
      "CREATE TEMP TABLE capabilities (node TEXT PRIMARY KEY, names TEXT) WITHOUT ROWID");
}

std::unique_ptr<LiveStore> make_sqlite_store(Loop& loop, const Clock& clock,
                                             const std::filesystem::path& file) {
  std::shared_ptr<Sql> sql = open_sqlite(file);
  prepare_live_tables(*sql);
  return std::make_unique<SqliteStore>(loop, clock, std::move(sql), nullptr);
}

std::unique_ptr<LiveStore> make_sqlite_store(Loop& loop, const Clock& clock, std::shared_ptr<Sql> sql,
                                             Relay& relay) {
  return std::make_unique<SqliteStore>(loop, clock, std::move(sql), &relay);
}

}  // namespace qiguan::store
