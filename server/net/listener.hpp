#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "server/base/clock.hpp"
#include "server/net/site.hpp"

namespace qiguan::net {

struct ListenOptions {
  std::string host = "127.0.0.1";
  std::uint16_t port = 8080;
  Ms heartbeat_ms = 5 * kSecondMs;
  std::vector<std::string> trusted_proxies;  // IP addresses, whose X-Forwarded-For is believed
};

class Listener {
 public:
  // Takes the port at once; throws std::runtime_error with the cause.
  Listener(Loop& loop, Clock& clock, const ListenOptions& options);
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
