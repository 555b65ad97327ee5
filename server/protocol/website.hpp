#pragma once

#include "server/net/site.hpp"
#include "server/protocol/client_files.hpp"
#include "server/protocol/hall.hpp"

namespace qiguan::protocol {

// The HTTP routes, and the way from a WebSocket to its session.
class Website final : public net::Site {
 public:
  Website(Hall& hall, ClientFiles client) : hall_(hall), client_(std::move(client)) {}

  bool admit(const net::HttpRequest& request) override;
  Task<net::HttpResponse> respond(net::HttpRequest request) override;
  std::shared_ptr<net::Receiver> accept(net::Connection& connection, net::Peer peer) override;

 private:
  net::HttpResponse readiness(bool stopping) const;
  Task<net::HttpResponse> share_page(net::HttpRequest request, std::string code);
  Task<net::HttpResponse> shared_replay(std::string rest_of_path, std::string query);

  Hall& hall_;
  ClientFiles client_;
  // By address.
  Allowances file_requests_;
  Allowances data_requests_;
  Allowances anonymous_input_;
};

}  // namespace qiguan::protocol
