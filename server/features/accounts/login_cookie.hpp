#pragma once

#include <string>

#include "server/net/site.hpp"

namespace qiguan::accounts {

inline constexpr const char* kLoginCookiePath = "/session";

// Keeps a page's token in a cookie and hands it back, as Safari erases what scripts have stored after a week
// without a visit. The cookie logs nobody in by itself, and is sent to no other path.
Task<net::HttpResponse> login_cookie(const std::string& public_url, net::HttpRequest request);

}  // namespace qiguan::accounts
