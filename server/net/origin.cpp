#include "server/net/origin.hpp"

#include <algorithm>

#include "common/text/strings.hpp"

namespace qiguan::net {

std::optional<std::string> origin_of(std::string_view url) {
  url = text::trim(url);
  const std::size_t scheme_end = url.find("://");
  if (scheme_end == 0 || scheme_end == std::string_view::npos) return std::nullopt;
  std::string origin = text::lower_case(url.substr(0, url.find('/', scheme_end + 3)));
  if ((origin.starts_with("http:") && origin.ends_with(":80")) ||
      (origin.starts_with("https:") && origin.ends_with(":443"))) {
    origin.erase(origin.rfind(':'));
  }
  return origin;
}

bool is_welcome(std::string_view origin, std::string_view host, const std::vector<std::string>& others) {
  if (origin.empty()) return true;
  const std::string page = origin_of(origin).value_or("null");
  // The page's scheme, because a proxy may have taken TLS off.
  const std::string scheme = page.substr(0, page.find(':'));
  return page == origin_of(scheme + "://" + std::string(host)) ||
         std::ranges::any_of(others, [&](const std::string& other) { return other == page || other == "*"; });
}

}  // namespace qiguan::net
