#pragma once

#include "server/base/metrics.hpp"
#include "server/net/site.hpp"

namespace qiguan::net {

// Counts a client who is not let in, and gives what they are told.
inline HttpResponse reject(Rejection why) {
  ++metrics().rejections.of(why);
  constexpr const char* kPlain = "text/plain; charset=utf-8";
  if (why == Rejection::origin)
    return {403, kPlain, "Pages of that origin may not connect; see server.allowed_origins.\n"};
  HttpResponse response{503, kPlain, "The server is full.\n", {{"Retry-After", "1"}}};
  if (why == Rejection::stopping) response.body = "The server is stopping.\n";
  if (why == Rejection::address) {
    response.status = 429;
    response.body = "Your address has too many connections.\n";
  }
  return response;
}

}  // namespace qiguan::net
