#pragma once

#include "server/net/port.hpp"

namespace qiguan::net {

// Answers the client's requests until it leaves or opens a WebSocket.
void serve_http(const Port& port, Socket socket);

}  // namespace qiguan::net
