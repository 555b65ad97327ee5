#include "server/features/accounts/login_cookie.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/core.h>

#include "server/net/http_headers.hpp"
#include "server/net/origin.hpp"

namespace qiguan::accounts {
namespace {

constexpr std::string_view kCookieName = "qiguan_token";
constexpr Ms kCookieLifeMs = 400 * kDayMs;  // the most that browsers allow

bool fits_a_cookie(const std::string& token) {
  return token.size() <= 256 && std::ranges::all_of(token, [](unsigned char letter) {
           return std::isalnum(letter) || letter == '.' || letter == '-' || letter == '_';
         });
}

}  // namespace

Task<net::HttpResponse> login_cookie(const std::string& public_url, net::HttpRequest request) {
  std::vector<std::string> own_origins;
  if (const auto origin = net::origin_of(public_url)) own_origins.push_back(*origin);
  if (!net::is_welcome(request.origin, request.peer.host, own_origins))
    co_return net::plain_response(403, "This is for the site's own pages.");

  net::HttpResponse response{.status = 204, .headers = {{"Cache-Control", "no-store"}}};
  if (!request.posted) {
    response.body = net::cookie_value(request.cookies, kCookieName);
    if (response.body.empty()) co_return response;
    response.status = 200;
    response.media_type = "text/plain; charset=utf-8";
    co_return response;
  }
  const std::string& token = *request.posted;
  if (!fits_a_cookie(token)) co_return net::plain_response(400, "That is no token.");
  response.headers.emplace_back(
      "Set-Cookie", fmt::format("{}={}; Path={}; Max-Age={}; HttpOnly; SameSite=Strict{}", kCookieName, token,
                                kLoginCookiePath, token.empty() ? 0 : kCookieLifeMs / kSecondMs,
                                request.origin.starts_with("https:") ? "; Secure" : ""));
  co_return response;
}

}  // namespace qiguan::accounts
