#pragma once

#include "server/net/port.hpp"

namespace qiguan::net {

// Answers the client's requests until it leaves or opens a WebSocket.
void serve_http(Port& port, Socket socket, Gate::Ticket ticket);

}  // namespace qiguan::net
