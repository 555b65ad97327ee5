#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace qiguan::net {

// SCHEME://HOST[:PORT] of a URL as a browser would send it; nothing if the text is no URL.
std::optional<std::string> origin_of(std::string_view url);

// Whether a page at `origin` may open a WebSocket to `host`, which are those two headers. An app sends no
// origin. `others` are results of origin_of, or "null", or "*" for all.
bool is_welcome(std::string_view origin, std::string_view host, const std::vector<std::string>& others);

}  // namespace qiguan::net
