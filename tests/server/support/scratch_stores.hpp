#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/store/database.hpp"
#include "server/store/live_store.hpp"
#include "tests/server/support/manual_clock.hpp"

namespace qiguan::testing {

// "sqlite", and "redis+mysql" if QIGUAN_TEST_REDIS and QIGUAN_TEST_MYSQL name stores that may be wiped.
std::vector<std::string> store_set_ups();

// Empty, real stores with a loop to run them on.
class ScratchStores {
 public:
  explicit ScratchStores(std::string set_up);
  ~ScratchStores();

  // As after the loss of Redis or of its file. `live` is a new object afterwards.
  void wipe_live_store();
  store::Database::Opener opener() const;

  void run_until(const std::function<bool()>& done);
  // Runs the loop until the task is done, and gives its result or throws what it threw.
  void wait(Task<> task);
  template <class T>
  T wait(Task<T> task) {
    std::optional<T> result;
    wait(keep(std::move(task), result));
    return std::move(*result);
  }
  store::ClusterStatus join(const std::string& node, Ms alive_at = 0);
  store::WriteResult write(const store::RoomWrite& write);

  Loop loop;
  ManualClock clock;
  std::unique_ptr<store::LiveStore> live;
  std::unique_ptr<store::Database> database;

 private:
  template <class T>
  static Task<> keep(Task<T> task, std::optional<T>& result) {
    result = co_await std::move(task);
  }

  bool embedded() const { return set_up_ == "sqlite"; }

  std::string set_up_;
  std::filesystem::path folder_;
};

}  // namespace qiguan::testing
