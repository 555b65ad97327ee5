#include "tests/sim/stores.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "server/cluster/membership.hpp"
#include "server/store/migrations.hpp"
#include "server/store/sqlite_nodes.hpp"
#include "server/store/sqlite_store.hpp"

namespace qiguan::sim {
namespace {

constexpr std::array kLiveTables{"generation", "nodes",   "rooms", "listings", "room_log",
                                 "seats",      "backlog", "cache", "journals", "roster"};

class DatabaseConnection final : public store::Sql {
 public:
  DatabaseConnection(store::Sql& real, std::function<bool()> is_up) : real_(real), is_up_(std::move(is_up)) {}

  Dialect dialect() const override { return real_.dialect(); }
  std::vector<store::Row> execute(const std::string& statement,
                                  std::span<const store::Value> parameters) override {
    return reach().execute(statement, parameters);
  }
  void run_plain(const std::string& statement) override { reach().run_plain(statement); }

 private:
  store::Sql& reach() const {
    if (!is_up_()) throw Unavailable("the database is down");
    return real_;
  }

  store::Sql& real_;
  std::function<bool()> is_up_;
};

}  // namespace

Stores::Stores(World& world)
    : world_(world), live_(store::open_sqlite(":memory:")), database_(store::open_sqlite(":memory:")) {
  prepare_live_tables(*live_);
  migrate(*database_, "sqlite");
  database_->run("UPDATE library_state SET seeded = 1");  // the openings would take longer than the run
}

std::unique_ptr<store::Sql> Stores::connect_to_database() const {
  return std::make_unique<DatabaseConnection>(*database_,
                                              [this] { return world_.now() >= database_down_until_; });
}

void Stores::publish(const std::string& channel, const std::string& message) {
  world_.trace(channel, message);
  on_published(message);
  for (Listener* listener : listeners_) {
    if (listener->listens_to(channel)) listener->deliver(message);
  }
}

bool Stores::has_listener(const std::string& channel) const {
  return std::ranges::any_of(listeners_,
                             [&](const Listener* listener) { return listener->listens_to(channel); });
}

void Stores::stop_live_store(Ms duration_ms) {
  live_down_until_ = world_.now() + duration_ms;
  for (Listener* listener : listeners_) listener->disconnect();
}

void Stores::restart_live_store(Ms duration_ms) {
  stop_live_store(duration_ms);
  live_->run("DELETE FROM generation");
}

void Stores::expel(const std::string& node) {
  if (!is_live_store_up()) return;
  live_->run("REPLACE INTO cache VALUES (?, '', ?)", {cluster::expulsion_key(node), store::kLastSeq});
  expel_node(*live_, node, store::kLastSeq);
  publish("hall", "Nudge " + node + ' ');
}

void Stores::wipe_live_store() {
  for (const char* table : kLiveTables) live_->run_plain(fmt::format("DELETE FROM {}", table));
}

void Stores::save_copy() {
  for (const char* table : kLiveTables)
    live_->run_plain(
        fmt::format("DROP TABLE IF EXISTS old_{0}; CREATE TABLE old_{0} AS SELECT * FROM {0}", table));
}

void Stores::restart_from_copy(Ms duration_ms) {
  wipe_live_store();
  for (const char* table : kLiveTables)
    live_->run_plain(fmt::format("INSERT INTO {0} SELECT * FROM old_{0}", table));
  restart_live_store(duration_ms);
}

}  // namespace qiguan::sim
