#include "server/net/client_address.hpp"

#include <algorithm>

#include <boost/asio/ip/address.hpp>

namespace qiguan::net {

namespace ip = boost::asio::ip;

std::optional<std::string> plain_address(std::string_view text) {
  std::string bare(text);
  std::erase(bare, ' ');
  boost::system::error_code error;
  const ip::address address = ip::make_address(bare, error);
  if (error) return std::nullopt;
  const bool mapped = address.is_v6() && address.to_v6().is_v4_mapped();
  return mapped ? ip::make_address_v4(ip::v4_mapped, address.to_v6()).to_string() : address.to_string();
}

std::string client_address(std::string_view socket_peer, std::string_view forwarded_for,
                           const std::vector<std::string>& trusted_proxies) {
  std::string client = plain_address(socket_peer).value_or("0.0.0.0");
  while (std::count(trusted_proxies.begin(), trusted_proxies.end(), client) > 0) {
    const std::size_t comma = forwarded_for.rfind(',');
    const auto vouched = plain_address(forwarded_for.substr(comma + 1));
    if (!vouched) break;
    client = *vouched;
    forwarded_for = forwarded_for.substr(0, comma == std::string_view::npos ? 0 : comma);
  }
  if (client.find(':') == std::string::npos) return client;
  auto bytes = ip::make_address_v6(client).to_bytes();
  std::fill(bytes.begin() + 8, bytes.end(), 0);
  return ip::address_v6(bytes).to_string();
}

}  // namespace qiguan::net
