#include "server/store/sqlite_store.hpp"

#include <utility>

#include "server/base/worker.hpp"
#include "server/store/migrations.hpp"
#include "server/store/sql.hpp"
#include "server/store/sqlite_rooms.hpp"

namespace qiguan::store {
namespace {

class SqliteStore final : public LiveStore {
 public:
  SqliteStore(Loop& loop, const Clock& clock, const std::filesystem::path& file)
      : loop_(loop), clock_(clock), sql_(open_sqlite(file)), worker_(loop, "the live store") {
    migrate(*sql_, "live");
  }

  void write(const RoomWrite& write, std::function<void(WriteResult)> done) override {
    auto result = std::make_shared<WriteResult>();
    enqueue({[write, result](Sql& sql) { *result = write_room(sql, write); },
             [result, done = std::move(done)](const std::exception_ptr& error) {
               done(error ? WriteResult::unknown : *result);
             }});
  }

  Task<Pulse> mark_alive(std::int64_t node, Ms now_ms) override {
    co_return co_await run([&](Sql& sql) {
      const bool known = !sql.run("SELECT 1 FROM alive WHERE node = ?", {node}).empty();
      sql.run("REPLACE INTO alive (node, at) VALUES (?, ?)", {node, now_ms});
      sql.run("DELETE FROM cache WHERE expires_at <= ?", {now_ms});
      sql.run("DELETE FROM journals WHERE expires_at <= ?", {now_ms});
      if (!sql.run("SELECT 1 FROM alive WHERE node > ?", {node}).empty()) return Pulse::superseded;
      return known ? Pulse::steady : Pulse::first;
    });
  }

  Task<> forget_other_nodes(std::int64_t node) override {
    co_await run([&](Sql& sql) { return sql.run("DELETE FROM alive WHERE node <> ?", {node}); });
  }

  Task<std::vector<StoredRoom>> adopt_rooms(std::int64_t least_epoch) override {
    co_return co_await run([&](Sql& sql) {
      sql.run("UPDATE rooms SET epoch = MAX(epoch + 1, ?)", {least_epoch});
      std::vector<StoredRoom> rooms;
      for (Row& row : sql.run("SELECT epoch, at, state, id FROM rooms LEFT JOIN alive USING (node)")) {
        rooms.push_back({row.number(), row.number(), row.text(),
                         first_column(sql.run("SELECT entry FROM room_log WHERE room_id = ? ORDER BY seq",
                                              {row.text()}))});
      }
      return rooms;
    });
  }

  Task<std::vector<std::string>> room_ids() override {
    co_return co_await run([](Sql& sql) { return first_column(sql.run("SELECT id FROM rooms")); });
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
    co_await run([&](Sql& sql) {
      return sql.run("REPLACE INTO cache (name, value, expires_at) VALUES (?, ?, ?)",
                     {key, value, expires_at});
    });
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
    Result result{};
    co_await suspend<>([&](Resume<> resume) {
      enqueue({[&](Sql& sql) { result = job(sql); },
               [resume = std::move(resume)](std::exception_ptr error) { resume(std::move(error), {}); }});
    });
    co_return result;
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
  std::unique_ptr<Sql> sql_;
  std::vector<Operation> gathered_;
  bool committing_ = false;
  Worker worker_;  // last, so that it stops first
};

}  // namespace

std::unique_ptr<LiveStore> make_sqlite_store(Loop& loop, const Clock& clock,
                                             const std::filesystem::path& file) {
  return std::make_unique<SqliteStore>(loop, clock, file);
}

}  // namespace qiguan::store
