#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "server/base/task.hpp"
#include "server/net/connection.hpp"

namespace qiguan::net {

struct Peer {
  std::string address;  // for IPv6, the first 64 bits, as a household has them all
  std::string host;     // the Host header, as it was sent
};

// A GET, a HEAD, a POST, or the OPTIONS of a CORS preflight.
struct HttpRequest {
  std::string path;
  std::string query;
  bool accepts_gzip = false;
  bool server_is_stopping = false;
  Peer peer;
  std::string origin;   // that header
  std::string cookies;  // likewise
  std::optional<std::string> posted;
  std::string authorization;  // that header
  bool is_preflight = false;
};

struct HttpResponse {
  unsigned status = 200;
  std::string media_type;
  std::string body;
  std::vector<std::pair<std::string, std::string>> headers;
};

HttpResponse plain_response(unsigned status, std::string sentence);
HttpResponse method_not_allowed();

// What is served on a port: pages, and a WebSocket at /ws.
class Site {
 public:
  virtual ~Site() = default;
  // Comes before respond(), and before a WebSocket's handshake. False if that address must slow down.
  virtual bool admit(const HttpRequest& request) = 0;
  virtual Task<HttpResponse> respond(HttpRequest request) = 0;
  // Whether pages of other sites may read what this target answers, refusals too.
  virtual bool is_open_to_any_origin(std::string_view /*target*/) const { return false; }
  virtual std::shared_ptr<Receiver> accept(Connection& connection, Peer peer) = 0;
};

}  // namespace qiguan::net
