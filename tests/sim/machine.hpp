#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "server/app/node.hpp"
#include "tests/sim/stores.hpp"

namespace qiguan::sim {

// Bugs for the simulation to find, planted between a node and its live store.
enum class Bug : std::uint8_t { none, no_fencing, early_ack };

// A client's end of a connection.
class Socket {
 public:
  virtual ~Socket() = default;
  virtual void send(const std::string& text) = 0;
  virtual void close() = 0;
};

// Runs a whole node, with a clock of its own, and starts it again whenever it has ended.
class Machine {
 public:
  Machine(World& world, Stores& stores, const app::Settings& settings, Bug bug, std::string name);
  ~Machine();

  // Null unless it serves. A null message says that the connection has closed.
  std::shared_ptr<Socket> connect(std::function<void(const std::string*)> on_message);
  app::Node* node() const;
  // Told the node's name when it stops running, and again with false if it goes on.
  std::function<void(const std::string& node, bool stopped)> on_stopped;

  void crash();
  void terminate();
  void pause(Ms duration_ms);
  // From the live store.
  void cut_off(Ms duration_ms);

 private:
  class Process;

  void boot();

  World& world_;
  Stores& stores_;
  const app::Settings& settings_;
  Bug bug_;
  std::string name_;
  std::shared_ptr<Process> process_;
};

}  // namespace qiguan::sim
