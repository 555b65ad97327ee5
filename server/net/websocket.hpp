#pragma once

#include <boost/beast/http/message.hpp>
#include <boost/beast/http/string_body.hpp>

#include "server/net/port.hpp"

namespace qiguan::net {

using UpgradeRequest = boost::beast::http::request<boost::beast::http::string_body>;

// Completes the handshake and hands the connection to the port's site.
void serve_websocket(Port& port, Socket socket, Gate::Ticket ticket, const UpgradeRequest& request,
                     Peer peer);

}  // namespace qiguan::net
