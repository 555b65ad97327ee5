#include "server/net/client_address.hpp"

#include <catch2/catch.hpp>

namespace qiguan::net {

TEST_CASE("only trusted proxies are believed about a client's address") {
  const std::vector<std::string> trusted{"127.0.0.1", "127.0.0.2"};
  CHECK(client_address("192.0.2.1", "192.0.2.9", trusted) == "192.0.2.1");
  CHECK(client_address("127.0.0.1", "192.0.2.9", {}) == "127.0.0.1");
  CHECK(client_address("::ffff:127.0.0.1", "192.0.2.66, 192.0.2.9, 127.0.0.2", trusted) == "192.0.2.9");
  CHECK(client_address("127.0.0.1", "127.0.0.2", trusted) == "127.0.0.2");
  CHECK(client_address("127.0.0.1", "192.0.2.66,junk", trusted) == "127.0.0.1");
  CHECK(client_address("2001:db8:1:2:3:4:5:6", "", trusted) == "2001:db8:1:2::");
}

}  // namespace qiguan::net
