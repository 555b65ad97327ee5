#include "server/integrations/transfer.hpp"

#include <arpa/inet.h>

#include "common/text/strings.hpp"

namespace qiguan::integrations {
namespace {

constexpr long kConnectTimeoutSeconds = 8;

std::string part_of_url(CURLU* url, CURLUPart which, unsigned flags = 0) {
  char* part = nullptr;
  if (curl_url_get(url, which, &part, flags) != CURLUE_OK) return {};
  const std::unique_ptr<char, decltype(&curl_free)> owned(part, curl_free);
  return part;
}

bool is_loopback_host(const std::string& host) {
  in_addr address{};
  if (inet_pton(AF_INET, host.c_str(), &address) == 1) return ntohl(address.s_addr) >> 24 == IN_LOOPBACKNET;
  return host == "[::1]" || text::equal_ignoring_case(host, "localhost");
}

CURL* new_curl_handle() {
  static const CURLcode started = curl_global_init(CURL_GLOBAL_DEFAULT);
  CURL* handle = started == CURLE_OK ? curl_easy_init() : nullptr;
  if (handle == nullptr) throw Unavailable("libcurl did not start");
  return handle;
}

}  // namespace

std::optional<Url> parse_url(const std::string& text) {
  const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> parts(curl_url(), curl_url_cleanup);
  if (!parts || curl_url_set(parts.get(), CURLUPART_URL, text.c_str(), 0) != CURLUE_OK) return std::nullopt;
  Url url{.scheme = part_of_url(parts.get(), CURLUPART_SCHEME),
          .user = part_of_url(parts.get(), CURLUPART_USER, CURLU_URLDECODE),
          .password = part_of_url(parts.get(), CURLUPART_PASSWORD, CURLU_URLDECODE),
          .is_loopback = is_loopback_host(part_of_url(parts.get(), CURLUPART_HOST))};
  curl_url_set(parts.get(), CURLUPART_USER, nullptr, 0);
  curl_url_set(parts.get(), CURLUPART_PASSWORD, nullptr, 0);
  url.without_login = part_of_url(parts.get(), CURLUPART_URL);
  return url;
}

Transfer::Transfer(const Url& url, const char* protocols, std::chrono::seconds timeout)
    : handle_(new_curl_handle(), curl_easy_cleanup) {
  set(CURLOPT_URL, url.without_login.c_str());
  set(CURLOPT_PROTOCOLS_STR, protocols);
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_CONNECTTIMEOUT, kConnectTimeoutSeconds);
  set(CURLOPT_TIMEOUT, static_cast<long>(timeout.count()));
  if (url.is_loopback) set(CURLOPT_PROXY, "");
}

long Transfer::status() const {
  long status = 0;
  curl_easy_getinfo(handle_.get(), CURLINFO_RESPONSE_CODE, &status);
  return status;
}

}  // namespace qiguan::integrations
