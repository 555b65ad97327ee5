#pragma once

#include <string>
#include <string_view>

#include "server/net/site.hpp"

namespace qiguan::protocol {

inline constexpr std::string_view kLoginCookiePath = "/session";

// Keeps a page's token in a cookie and hands it back, as Safari erases what scripts have stored after a week
// without a visit. The cookie logs nobody in by itself, and is sent to no other path.
net::HttpResponse login_cookie(const net::HttpRequest& request, const std::string& public_url);

}  // namespace qiguan::protocol
