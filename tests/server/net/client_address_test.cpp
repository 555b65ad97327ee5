#include "server/net/client_address.hpp"

#include <catch2/catch.hpp>

namespace qiguan::net {

TEST_CASE("only trusted proxies are believed about a client's address") {
  const std::vector trusted{address_range("127.0.0.1").value(), address_range("127.0.0.2").value()};
  CHECK(client_address("192.0.2.1", "192.0.2.9", trusted) == "192.0.2.1");
  CHECK(client_address("127.0.0.1", "192.0.2.9", {}) == "127.0.0.1");
  CHECK(client_address("::ffff:127.0.0.1", "192.0.2.66, 192.0.2.9, 127.0.0.2", trusted) == "192.0.2.9");
  CHECK(client_address("127.0.0.1", "127.0.0.2", trusted) == "127.0.0.2");
  CHECK(client_address("127.0.0.1", "192.0.2.66,junk", trusted) == "127.0.0.1");
  CHECK(client_address("127.0.0.1", "192.0.2.9:4711", trusted) == "192.0.2.9");
  CHECK(client_address("127.0.0.1", " [2001:db8::1]:4711", trusted) == "2001:db8::");
  CHECK(client_address("2001:db8:1:2:3:4:5:6", "", trusted) == "2001:db8:1:2::");
}

TEST_CASE("a range holds the addresses that start with its bits") {
  const auto holds = [](const char* range, const char* address) {
    return is_among(address, {address_range(range).value()});
  };
  CHECK(holds("192.0.2.77/27", "192.0.2.64"));
  CHECK(holds("192.0.2.77/27", "::ffff:192.0.2.95"));
  CHECK_FALSE(holds("192.0.2.77/27", "192.0.2.63"));
  CHECK_FALSE(holds("192.0.2.77/27", "192.0.2.96"));
  CHECK(holds("0.0.0.0/0", "192.0.2.1"));
  CHECK_FALSE(holds("0.0.0.0/0", "2001:db8::1"));
  CHECK(holds("2001:db8::/33", "2001:db8:7fff::1"));
  CHECK_FALSE(holds("2001:db8::/33", "2001:db8:8000::"));
  for (const char* text : {"", "192.0.2.0/", "192.0.2.0/33", "::/129", "192.0.2.0/-1", "/8", "proxy"})
    CHECK_FALSE(address_range(text));
}

}  // namespace qiguan::net
