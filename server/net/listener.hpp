#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "server/base/clock.hpp"
#include "server/net/site.hpp"

namespace qiguan::net {

class Listener {
 public:
  // Takes the port at once; throws std::runtime_error with the cause.
  Listener(Loop& loop, Clock& clock, const std::string& host, std::uint16_t port, Ms heartbeat_ms);
  ~Listener();

  std::uint16_t port() const;
  bool is_on_all_addresses() const;

  void serve(Site& site);
  void stop_accepting();

 private:
  class Acceptor;
  std::unique_ptr<Acceptor> acceptor_;
};

}  // namespace qiguan::net
