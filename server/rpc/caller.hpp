#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "server/delivery/presence.hpp"
#include "server/net/site.hpp"

namespace qiguan::rpc {

class Session;

// What a personal API token may be used for, a bit for each scope. Any other login is unrestricted.
using Scopes = std::uint8_t;
inline constexpr Scopes kUnrestricted = 0xff;

// Who makes a request: a user, an address, and perhaps a connection.
struct Caller {
  // These two are for routes that need a login.
  const Account& account() const { return online->account; }
  const User& user() const { return online->account.user; }

  const std::string& address() const { return peer->address; }
  // Null over HTTP, and once it has closed: requests that were received are still carried out.
  net::Connection* connection() const;
  std::string token_hash() const;
  // Where this client finds the site, for links.
  std::string site_url() const;

  // For this and the connection's later requests.
  void log_in(const Account& account, const std::string& token_hash, Scopes granted = kUnrestricted);
  void log_out() const;

  std::string_view request_type;
  std::shared_ptr<delivery::OnlineUser> online;  // null without a login
  const net::Peer* peer = nullptr;
  Session* session = nullptr;
  Scopes scopes = kUnrestricted;
};

}  // namespace qiguan::rpc
