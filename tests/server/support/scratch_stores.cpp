#include "tests/server/support/scratch_stores.hpp"

#include <csignal>
#include <cstdlib>
#include <iostream>

#include <boost/asio/executor_work_guard.hpp>

#include "server/base/random.hpp"
#include "server/store/redis_connection.hpp"
#include "server/store/redis_store.hpp"
#include "server/store/sqlite_store.hpp"

namespace qiguan::testing {
namespace {

Task<> note_end(Task<> task, std::optional<std::exception_ptr>& end) {
  try {
    co_await std::move(task);
    end.emplace();
  } catch (...) {
    end = std::current_exception();
  }
}

}  // namespace

std::vector<std::string> store_set_ups() {
  if (std::getenv("QIGUAN_TEST_REDIS") && std::getenv("QIGUAN_TEST_MYSQL")) return {"sqlite", "redis+mysql"};
  std::cout << "SKIPPED: Redis and MySQL, which ./run test starts\n";
  return {"sqlite"};
}

ScratchStores::ScratchStores(std::string set_up)
    : set_up_(std::move(set_up)),
      folder_(std::filesystem::temp_directory_path() / ("qiguan-" + random_word(12))) {
  std::signal(SIGPIPE, SIG_IGN);
  create_directory(folder_);
  wipe_live_store();
  if (!embedded()) {
    const auto sql = opener()();
    sql->run_plain("SET FOREIGN_KEY_CHECKS = 0");
    for (store::Row& table :
         sql->run("SELECT table_name FROM information_schema.tables WHERE table_schema = DATABASE()")) {
      sql->run_plain("DROP TABLE " + table.text());
    }
  }
  database = std::make_unique<store::Database>(loop, clock, opener());
}

ScratchStores::~ScratchStores() {
  database.reset();
  live.reset();
  std::error_code ignored;
  remove_all(folder_, ignored);
}

store::Database::Opener ScratchStores::opener() const {
  if (embedded()) return [file = folder_ / "qiguan.sqlite"] { return store::open_sqlite(file); };
  return [] { return open_mysql(store::parse_mysql_url(std::getenv("QIGUAN_TEST_MYSQL"))); };
}

void ScratchStores::wipe_live_store() {
  if (embedded()) {
    live = store::make_sqlite_store(loop, clock, folder_ / (random_word(8) + ".sqlite"));
  } else {
    const store::Address address = store::parse_redis_url(std::getenv("QIGUAN_TEST_REDIS"));
    store::RedisConnection redis(loop, clock, address);
    redis.open(address.endpoint);
    wait(redis.call({"FLUSHALL"}));
    live = store::make_redis_store(loop, clock, address);
  }
  wait(live->renew({}));  // connects
}

store::ClusterStatus ScratchStores::join(const std::string& node, Ms alive_at) {
  const std::string generation = wait(live->renew({node})).generation;
  return wait(live->renew({node, generation, 0, true, alive_at, clock.now_ms(), kSecondMs}));
}

void ScratchStores::run_until(const std::function<bool()>& done) {
  const auto keep_running = boost::asio::make_work_guard(loop);
  loop.restart();
  while (!done()) {
    if (loop.run_one_for(std::chrono::seconds(60)) == 0)
      throw std::runtime_error("the loop has nothing left to do");
  }
}

void ScratchStores::wait(Task<> task) {
  std::optional<std::exception_ptr> end;
  spawn(loop, note_end(std::move(task), end));
  run_until([&] { return end.has_value(); });
  if (*end) std::rethrow_exception(*end);
}

store::WriteResult ScratchStores::write(const store::RoomWrite& write) {
  std::optional<store::WriteResult> result;
  live->write(write, [&](store::WriteResult written) { result = written; });
  run_until([&] { return result.has_value(); });
  return *result;
}

}  // namespace qiguan::testing
