#include "server/net/http_headers.hpp"

#include <fmt/chrono.h>
#include <boost/beast/http/rfc7230.hpp>

namespace qiguan::net {

bool accepts_gzip(std::string_view header) {
  using boost::beast::iequals;
  bool any = false;
  for (const auto& [coding, parameters] : boost::beast::http::ext_list(header)) {
    bool welcome = true;
    for (const auto& [name, value] : parameters) {
      if (iequals(name, "q")) welcome = value.find_first_not_of("0.") != std::string_view::npos;
    }
    if (iequals(coding, "gzip")) return welcome;
    if (coding == "*") any = welcome;
  }
  return any;
}

std::string http_date(std::time_t time) {
  return fmt::format("{:%a, %d %b %Y %H:%M:%S} GMT", fmt::gmtime(time));
}

std::string entity_tag(std::string_view body) {
  return fmt::format("\"{:x}\"", std::hash<std::string_view>()(body));
}

bool has_entity(std::string_view header, std::string_view tag) {
  return header == "*" || header.find(tag) != std::string_view::npos;
}

std::string cookie_value(std::string_view header, std::string_view name) {
  const std::string cookies = fmt::format("; {};", header);
  const std::size_t found = cookies.find(fmt::format("; {}=", name));
  if (found == std::string::npos) return {};
  const std::size_t start = cookies.find('=', found) + 1;
  return cookies.substr(start, cookies.find(';', start) - start);
}

}  // namespace qiguan::net
