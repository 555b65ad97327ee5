#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include <curl/curl.h>

#include "server/base/refusal.hpp"

namespace qiguan::integrations {

struct Url {
  std::string scheme;
  std::string user;
  std::string password;
  std::string without_login;
  bool is_loopback = false;
};

std::optional<Url> parse_url(const std::string& text);

// One exchange by libcurl. It verifies certificates, follows no redirect, and reaches this machine without
// any proxy that the environment names.
class Transfer {
 public:
  Transfer(const Url& url, const char* protocols, std::chrono::seconds timeout);

  template <class Value>
  void set(CURLoption option, Value value) {
    if (const CURLcode result = curl_easy_setopt(handle_.get(), option, value); result != CURLE_OK) {
      throw Unavailable("libcurl refuses option " + std::to_string(option) + ": " +
                        curl_easy_strerror(result));
    }
  }

  CURLcode perform() { return curl_easy_perform(handle_.get()); }
  long status() const;

 private:
  std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle_;
};

}  // namespace qiguan::integrations
