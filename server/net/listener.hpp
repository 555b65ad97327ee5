#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "server/base/clock.hpp"
#include "server/net/client_address.hpp"
#include "server/net/site.hpp"

namespace qiguan::net {

struct ListenOptions {
  std::string host = "127.0.0.1";
  std::uint16_t port = 8080;
  bool shares_port = false;  // with other workers
  Ms heartbeat_ms = 5 * kSecondMs;
  std::vector<AddressRange> trusted_proxies;  // whose X-Forwarded-For is believed
  std::vector<std::string> allowed_origins;   // see is_welcome

  std::size_t connections = 500'000;
  std::size_t connections_per_address = 5'000;  // 0 is no limit
  Ms handshake_ms = 15 * kSecondMs;
  std::size_t frame_bytes = kMaxMessageBytes;
  std::size_t outgoing_bytes = 1024 * 1024;
};

// Where a port was taken.
struct Binding {
  std::uint16_t port = 0;
  bool on_all_addresses = false;
};

struct AddressInUse : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Keeps a port, for as long as the process lives, for workers who will share it. Throws std::runtime_error
// with the cause, which is an AddressInUse if another server listens there.
Binding reserve_port(const ListenOptions& options);

// It must outlive its connections.
class Listener {
 public:
  // Takes the port at once; throws std::runtime_error with the cause.
  Listener(Loop& loop, Clock& clock, const ListenOptions& options);
  ~Listener();

  Binding binding() const;

  void serve(Site& site);
  // From now on the site is told that the server is stopping, and no WebSocket opens.
  void begin_stopping();
  // Gives up the port and tells each WebSocket to reconnect. `then` is called when all have closed.
  void send_everyone_away(std::function<void()> then);

 private:
  class Acceptor;
  std::unique_ptr<Acceptor> acceptor_;
};

}  // namespace qiguan::net
