#include "server/integrations/qq.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <memory>
#include <string_view>
#include <utility>

#include "common/text/strings.hpp"
#include "server/base/refusal.hpp"
#include "server/integrations/qq_reply.hpp"
#include "server/integrations/transfer.hpp"

namespace qiguan::integrations {
namespace {

constexpr std::chrono::seconds kQqTimeout{8};
constexpr std::size_t kMaxReplyBytes = 64 * 1024;
constexpr std::size_t kMaxOpenIdBytes = 64;
constexpr std::size_t kMaxAvatarBytes = 255;
// QQ's numbers for a code that is missing, unknown, expired or used.
constexpr std::array<std::string_view, 4> kBadCodeErrors{"100005", "100018", "100019", "100020"};

using Query = std::initializer_list<std::pair<std::string_view, std::string_view>>;

std::string qq_url(const QqSettings& settings, std::string_view path, Query query) {
  std::string url = settings.base_url.substr(0, settings.base_url.find_last_not_of('/') + 1);
  url += path;
  char separator = '?';
  for (const auto& [name, value] : query) {
    const std::unique_ptr<char, decltype(&curl_free)> escaped(
        curl_easy_escape(nullptr, value.data(), static_cast<int>(value.size())), curl_free);
    if (!escaped) throw Unavailable("a parameter for QQ is too long");
    url.append(1, std::exchange(separator, '&')).append(name).append("=").append(escaped.get());
  }
  return url;
}

std::size_t take_reply(char* bytes, std::size_t, std::size_t count, void* received) {
  auto& body = *static_cast<std::string*>(received);
  if (body.size() + count > kMaxReplyBytes) return 0;
  body.append(bytes, count);
  return count;
}

// Causes hold neither the URL nor QQ's own words, as both can hold the key or a token.
QqReply ask_qq(const QqSettings& settings, const std::string& path, Query query) {
  const auto failure = [&](const std::string& cause) { return Unavailable("QQ's " + path + ' ' + cause); };
  const auto url = parse_url(qq_url(settings, path, query));
  if (!url) throw Unavailable("QQ's base URL is not a URL");
  std::string body;
  Transfer transfer(*url, "http,https", kQqTimeout);
  transfer.set(CURLOPT_WRITEFUNCTION, take_reply);
  transfer.set(CURLOPT_WRITEDATA, &body);
  const CURLcode result = transfer.perform();
  if (result == CURLE_WRITE_ERROR) throw failure("sent too long a reply");
  if (result != CURLE_OK) throw failure(std::string("failed: ") + curl_easy_strerror(result));

  QqReply reply(body);
  const std::string error = reply.error_number();
  if (std::ranges::find(kBadCodeErrors, error) != kBadCodeErrors.end()) {
    throw Refusal(Code::unauthenticated, "QQ did not accept this login. Try again.");
  }
  if (!error.empty()) throw failure("answered with error " + error);
  if (transfer.status() != 200) throw failure("answered with status " + std::to_string(transfer.status()));
  if (reply.empty()) throw failure("sent a reply that can't be read");
  return reply;
}

bool is_made_of(std::string_view value, std::string_view signs) {
  return std::ranges::all_of(value, [&](char byte) {
    return text::is_letter(byte) || text::is_digit(byte) || signs.find(byte) != std::string_view::npos;
  });
}

// Not everyone has the larger picture. QQ names them by http, and serves them by https too.
std::string avatar_of(const QqReply& profile) {
  for (const char* size : {"figureurl_qq_2", "figureurl_qq_1"}) {
    std::string url = profile.field(size);
    if (url.starts_with("http://")) url.insert(4, "s");
    if (url.starts_with("https://") && url.size() <= kMaxAvatarBytes && is_made_of(url, "-._~:/?&=%+,*!")) {
      return url;
    }
  }
  return {};
}

}  // namespace

std::string qq_login_url(const QqSettings& settings, const std::string& redirect_uri,
                         const std::string& state, bool mobile) {
  return qq_url(settings, "/oauth2.0/authorize",
                {{"response_type", "code"},
                 {"client_id", settings.app_id},
                 {"redirect_uri", redirect_uri},
                 {"state", state},
                 {"scope", "get_user_info"}}) +
         (mobile ? "&display=mobile" : "");
}

QqIdentity qq_identify(const QqSettings& settings, const std::string& redirect_uri, const std::string& code) {
  const QqReply grant = ask_qq(settings, "/oauth2.0/token",
                               {{"grant_type", "authorization_code"},
                                {"client_id", settings.app_id},
                                {"client_secret", settings.app_key},
                                {"code", code},
                                {"redirect_uri", redirect_uri}});
  const std::string token = grant.field("access_token");
  if (token.empty()) throw Unavailable("QQ sent no access token");

  const QqReply owner = ask_qq(settings, "/oauth2.0/me", {{"access_token", token}});
  if (owner.field("client_id") != settings.app_id) throw Unavailable("QQ's token is for another application");
  const std::string open_id = owner.field("openid");
  if (open_id.empty() || open_id.size() > kMaxOpenIdBytes || !is_made_of(open_id, "-_")) {
    throw Unavailable("QQ sent no usable openid");
  }

  try {
    const QqReply profile =
        ask_qq(settings, "/user/get_user_info",
               {{"access_token", token}, {"oauth_consumer_key", settings.app_id}, {"openid", open_id}});
    return {open_id, profile.field("nickname"), avatar_of(profile)};
  } catch (const Unavailable& error) {
    return {.open_id = open_id, .profile_failure = error.what()};
  }
}

}  // namespace qiguan::integrations
