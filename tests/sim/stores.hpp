#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "server/store/sql.hpp"
#include "tests/sim/world.hpp"

namespace qiguan::sim {

// A node's connection for messages, as the live store sees it.
class Listener {
 public:
  virtual bool listens_to(const std::string& channel) const = 0;
  virtual void deliver(const std::string& message) = 0;
  virtual void disconnect() = 0;

 protected:
  ~Listener() = default;
};

// The two stores that all nodes share: the server's own SQLite stores, in memory, and what can befall them.
class Stores {
 public:
  explicit Stores(World& world);

  const std::shared_ptr<store::Sql>& live() const { return live_; }
  store::Sql& database() const { return *database_; }
  // It fails while the database is down.
  std::unique_ptr<store::Sql> connect_to_database() const;

  void add(Listener& listener) { listeners_.push_back(&listener); }
  void remove(Listener& listener) { std::erase(listeners_, &listener); }
  void publish(const std::string& channel, const std::string& message);
  bool has_listener(const std::string& channel) const;
  std::function<void(const std::string& message)> on_published;

  bool is_live_store_up() const { return world_.now() >= live_down_until_; }
  void stop_live_store(Ms duration_ms);
  void stop_database(Ms duration_ms) { database_down_until_ = world_.now() + duration_ms; }
  // With all its data, though no node can know that.
  void restart_live_store(Ms duration_ms);
  // As when another node misjudges one that is running, which does not hear of it at once.
  void expel(const std::string& node);
  void wipe_live_store();
  void save_copy();
  void restart_from_copy(Ms duration_ms);

 private:
  World& world_;
  std::shared_ptr<store::Sql> live_;
  std::unique_ptr<store::Sql> database_;
  std::vector<Listener*> listeners_;
  Ms live_down_until_ = 0;
  Ms database_down_until_ = 0;
};

}  // namespace qiguan::sim
