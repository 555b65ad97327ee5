#pragma once

#include <string>

namespace qiguan::integrations {

struct QqSettings {
  std::string app_id;
  std::string app_key;
  std::string base_url = "https://graph.qq.com";
};

// Where the browser goes to log in. QQ sends it back to `redirect_uri` with `code` and `state`.
std::string qq_login_url(const QqSettings& settings, const std::string& redirect_uri,
                         const std::string& state, bool mobile = false);

struct QqIdentity {
  std::string open_id;          // at most 64 letters, digits, `-` and `_`
  std::string nickname;         // valid UTF-8, but of any length and content
  std::string avatar_url;       // https and at most 255 bytes, or empty
  std::string profile_failure;  // why the last two are missing, if QQ gave only the id
};

// Blocks for three calls of at most 8 s each. Throws Refusal (unauthenticated) when QQ rejects the code, and
// otherwise Unavailable, whose cause holds no secret.
QqIdentity qq_identify(const QqSettings& settings, const std::string& redirect_uri, const std::string& code);

}  // namespace qiguan::integrations
