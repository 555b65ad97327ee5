#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace qiguan::net {

// An IP address in its one usual spelling; nothing if the text is none.
std::optional<std::string> plain_address(std::string_view text);

// Peer::address for a socket's peer. Each trusted proxy vouches for one more entry of X-Forwarded-For, from
// the right; the entries before those are the client's own invention.
std::string client_address(std::string_view socket_peer, std::string_view forwarded_for,
                           const std::vector<std::string>& trusted_proxies);

}  // namespace qiguan::net
