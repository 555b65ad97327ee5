#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "server/base/task.hpp"
#include "server/net/connection.hpp"

namespace qiguan::net {

// A GET or a HEAD.
struct HttpRequest {
  std::string path;
  std::string query;
  bool accepts_gzip = false;
  bool server_is_stopping = false;
};

struct HttpResponse {
  unsigned status = 200;
  std::string media_type;
  std::string body;
  std::vector<std::pair<std::string, std::string>> headers;
};

struct Peer {
  std::string address;  // for IPv6, the first 64 bits, as a household has them all
  std::string host;     // the Host header, as it was sent
};

// What is served on a port: pages, and a WebSocket at /ws.
class Site {
 public:
  virtual ~Site() = default;
  virtual Task<HttpResponse> respond(HttpRequest request) = 0;
  virtual std::shared_ptr<Receiver> accept(Connection& connection, Peer peer) = 0;
};

}  // namespace qiguan::net
