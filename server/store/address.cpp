#include "server/store/address.hpp"

#include <algorithm>
#include <charconv>
#include <stdexcept>

namespace qiguan::store {
namespace {

bool is_whole_number(std::string_view text, int base, unsigned& value) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
  return error == std::errc() && end == text.data() + text.size();
}

// A % that starts no escape stands for itself, as people paste passwords unescaped.
std::string unescape(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    unsigned byte = 0;
    const bool escape =
        text[i] == '%' && i + 2 < text.size() && is_whole_number(text.substr(i + 1, 2), 16, byte);
    plain += escape ? static_cast<char>(byte) : text[i];
    if (escape) i += 2;
  }
  return plain;
}

// Removes and returns what follows the last `mark`.
std::string_view cut_tail(std::string_view& text, char mark) {
  const auto at = text.rfind(mark);
  if (at == std::string_view::npos) return {};
  const auto tail = text.substr(at + 1);
  text = text.substr(0, at);
  return tail;
}

Address parse_url(std::string_view url, const std::string& scheme, unsigned port) {
  if (!url.starts_with(scheme)) throw std::invalid_argument("it must start with " + scheme);
  url.remove_prefix(scheme.size());

  Address address;
  if (const auto at = url.rfind('@'); at != std::string_view::npos) {
    const auto colon = std::min(url.find(':'), at);
    address.user = unescape(url.substr(0, colon));
    if (colon < at) address.password = unescape(url.substr(colon + 1, at - colon - 1));
    url.remove_prefix(at + 1);
  }
  if (url.find('?') != std::string_view::npos) throw std::invalid_argument("it takes no options after ?");
  address.database = unescape(cut_tail(url, '/'));
  if (!url.ends_with(']') && url.find(':') != std::string_view::npos) {
    if (!is_whole_number(cut_tail(url, ':'), 10, port) || port == 0 || port > 65535) {
      throw std::invalid_argument("its port must be a number from 1 to 65535");
    }
  }
  if (url.starts_with('[') && url.ends_with(']')) url = url.substr(1, url.size() - 2);
  if (url.empty()) throw std::invalid_argument("it names no host");
  address.host = url;
  address.port = static_cast<std::uint16_t>(port);
  return address;
}

}  // namespace

Address parse_redis_url(std::string_view url) {
  Address address = parse_url(url, "redis://", 6379);
  unsigned number = 0;
  if (!address.database.empty() && !is_whole_number(address.database, 10, number)) {
    throw std::invalid_argument("its database must be a number");
  }
  return address;
}

Address parse_mysql_url(std::string_view url) {
  Address address = parse_url(url, "mysql://", 3306);
  if (address.user.empty() || address.database.empty()) {
    throw std::invalid_argument("it must have the form mysql://USER:PASSWORD@HOST:PORT/DATABASE");
  }
  return address;
}

}  // namespace qiguan::store
