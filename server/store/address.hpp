#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace qiguan::store {

struct Endpoint {
  std::string host;
  std::uint16_t port = 0;

  // Safe to log.
  std::string host_and_port() const { return host + ':' + std::to_string(port); }
  bool operator==(const Endpoint&) const = default;
};

struct TlsOptions {
  // As MySQL's client means them, each stricter than the last. `unset` leaves MySQL's library its default.
  // Redis has only that, which is no TLS, and the last.
  enum class Mode : std::uint8_t { unset, disabled, preferred, required, verify_ca, verify_identity };

  Mode mode = Mode::unset;
  std::string ca_file;    // for Redis, empty means the system's authorities
  std::string cert_file;  // the client's own, if the server asks for one
  std::string key_file;

  bool is_required() const { return mode >= Mode::required; }
};

// Where to ask which Redis is the primary.
struct SentinelOptions {
  std::vector<Endpoint> endpoints;
  std::string primary_name;
  std::string user;
  std::string password;
};

// SCHEME://[USER[:PASSWORD]@]HOST[:PORT][/DATABASE][?OPTION=VALUE&…]
struct Address {
  std::string user;
  std::string password;
  Endpoint endpoint;  // empty if there are Sentinels
  std::string database;
  TlsOptions tls;
  SentinelOptions sentinels;

  bool has_sentinels() const { return !sentinels.endpoints.empty(); }
  bool has_password() const { return !password.empty() || !sentinels.password.empty(); }
};

// These throw std::invalid_argument, whose text never quotes the URL, as that may hold a password.
// redis:// or rediss://, or either with +sentinel and then HOST:PORT,HOST:PORT/NAME in place of the host.
Address parse_redis_url(std::string_view url);
Address parse_mysql_url(std::string_view url);

}  // namespace qiguan::store
