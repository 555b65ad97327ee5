#include "server/net/client_address.hpp"

#include <algorithm>

#include <boost/asio/ip/address.hpp>

#include "common/text/strings.hpp"

namespace qiguan::net {
namespace {

namespace ip = boost::asio::ip;
using AddressBytes = ip::address_v6::bytes_type;

std::optional<AddressBytes> bytes_of(std::string_view text) {
  boost::system::error_code error;
  const ip::address address = ip::make_address(text::trim(text), error);
  if (error) return std::nullopt;
  return (address.is_v4() ? ip::make_address_v6(ip::v4_mapped, address.to_v4()) : address.to_v6()).to_bytes();
}

AddressBytes first_bits(AddressBytes bytes, std::size_t bits) {
  for (unsigned char& byte : bytes) {
    const std::size_t kept = std::min<std::size_t>(bits, 8);
    byte &= 0xFF00 >> kept;
    bits -= kept;
  }
  return bytes;
}

bool lies_in(const AddressBytes& address, const std::vector<AddressRange>& ranges) {
  return std::ranges::any_of(
      ranges, [&](const AddressRange& range) { return first_bits(address, range.bits) == range.start; });
}

// Some proxies write 192.0.2.1:4711 or [2001:db8::1]:4711.
std::string_view without_port(std::string_view entry) {
  entry = text::trim(entry);
  if (entry.starts_with('[')) return entry.substr(1, entry.find(']') - 1);
  return std::ranges::count(entry, ':') == 1 ? entry.substr(0, entry.find(':')) : entry;
}

}  // namespace

std::optional<AddressRange> address_range(std::string_view text) {
  const std::size_t slash = text.find('/');
  const auto address = bytes_of(text.substr(0, slash));
  const std::size_t width = text.find(':') == std::string_view::npos ? 32 : 128;
  const auto length =
      slash == std::string_view::npos ? width : text::whole_number(text::trim(text.substr(slash + 1)));
  if (!address || !length || *length > width) return std::nullopt;
  const std::size_t bits = 128 - width + *length;
  return AddressRange{first_bits(*address, bits), bits};
}

bool is_among(std::string_view address, const std::vector<AddressRange>& ranges) {
  const auto bytes = bytes_of(address);
  return bytes && lies_in(*bytes, ranges);
}

std::string client_address(std::string_view socket_peer, std::string_view forwarded_for,
                           const std::vector<AddressRange>& trusted_proxies) {
  AddressBytes client = bytes_of(socket_peer).value_or(AddressBytes());
  while (lies_in(client, trusted_proxies)) {
    const std::size_t comma = forwarded_for.rfind(',');
    const auto vouched = bytes_of(without_port(forwarded_for.substr(comma + 1)));
    if (!vouched) break;
    client = *vouched;
    forwarded_for = forwarded_for.substr(0, comma == std::string_view::npos ? 0 : comma);
  }
  if (const ip::address_v6 address(client); address.is_v4_mapped())
    return ip::make_address_v4(ip::v4_mapped, address).to_string();
  return ip::address_v6(first_bits(client, 64)).to_string();
}

}  // namespace qiguan::net
