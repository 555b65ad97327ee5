#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "server/net/site.hpp"
#include "server/rpc/client_files.hpp"
#include "server/rpc/session.hpp"

namespace qiguan::rpc {

// Which of its address's allowances an HTTP request counts against.
enum class PageCost : std::uint8_t { none, file, data };

struct PageRoute {
  std::string path;  // with a slash at the end, every path that starts so
  PageCost cost = PageCost::data;
  bool takes_post = false;
};

// The HTTP routes, the browser client for every other path, and the way from a WebSocket to its session.
class Website final : public net::Site {
 public:
  // What it throws is sent as a refusal in JSON.
  using Handler = std::function<Task<net::HttpResponse>(net::HttpRequest)>;

  Website(Session::Context& sessions, const ClientFiles& client) : sessions_(sessions), client_(client) {}

  void add(PageRoute route, Handler handler) { pages_.push_back({std::move(route), std::move(handler)}); }

  bool admit(const net::HttpRequest& request) override;
  Task<net::HttpResponse> respond(net::HttpRequest request) override;
  bool is_open_to_any_origin(std::string_view target) const override;
  std::shared_ptr<net::Receiver> accept(net::Connection& connection, net::Peer peer) override;

 private:
  struct Entry {
    PageRoute route;
    Handler handler;
  };

  const Entry* find(const std::string& path) const;
  net::HttpResponse client_file(const net::HttpRequest& request) const;

  Session::Context& sessions_;
  const ClientFiles& client_;
  std::vector<Entry> pages_;
  // By address.
  Allowances file_requests_;
  Allowances data_requests_;
};

net::HttpResponse json_response(unsigned status, JsonWriter& body);
// A refusal as JSON, with the status that fits it.
net::HttpResponse error_response(const Refusal& refusal);
unsigned status_of(const Refusal& refusal);
// Decoded; nothing if the query lacks it. Throws Refusal for a malformed query.
std::optional<std::string> query_parameter(const net::HttpRequest& request, std::string_view name);

}  // namespace qiguan::rpc
