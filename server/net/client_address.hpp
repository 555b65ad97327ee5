#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace qiguan::net {

// The addresses that start with the same bits. IPv4 is held as mapped into IPv6.
struct AddressRange {
  std::array<unsigned char, 16> start{};
  std::size_t bits = 128;
};

// From an IP address, or one with a prefix length, such as 10.0.0.0/8; nothing if the text is neither.
std::optional<AddressRange> address_range(std::string_view text);
bool is_among(std::string_view address, const std::vector<AddressRange>& ranges);

// Peer::address for a socket's peer. Each trusted proxy vouches for one more entry of X-Forwarded-For, from
// the right; the entries before those are the client's own invention.
std::string client_address(std::string_view socket_peer, std::string_view forwarded_for,
                           const std::vector<AddressRange>& trusted_proxies);

}  // namespace qiguan::net
