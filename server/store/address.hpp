#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace qiguan::store {

// SCHEME://[USER[:PASSWORD]@]HOST[:PORT][/DATABASE]
struct Address {
  std::string user;
  std::string password;
  std::string host;
  std::uint16_t port = 0;
  std::string database;

  // Safe to log.
  std::string host_and_port() const { return host + ':' + std::to_string(port); }
};

// These throw std::invalid_argument, whose text never quotes the URL, as that may hold a password.
Address parse_redis_url(std::string_view url);
Address parse_mysql_url(std::string_view url);

}  // namespace qiguan::store
