#include "server/net/origin.hpp"

#include <catch2/catch.hpp>

namespace qiguan::net {

TEST_CASE("a page may connect to its own host, however the two are spelt") {
  CHECK(is_welcome("", "club.example", {}));
  CHECK(is_welcome("https://club.example", "Club.Example:443", {}));
  CHECK(is_welcome("http://[::1]:8080", "[::1]:8080", {}));
  for (const char* origin : {"http://club.example:8080", "https://club.example.other.example",
                             "https://club.example:80", "null", "club.example", "file://"}) {
    CHECK_FALSE(is_welcome(origin, "club.example", {}));
  }
}

TEST_CASE("other pages must be listed") {
  const std::vector<std::string> listed{origin_of("HTTPS://App.example:443/play/").value(), "null"};
  CHECK(is_welcome("https://app.example", "club.example", listed));
  CHECK(is_welcome("null", "club.example", listed));
  CHECK_FALSE(is_welcome("http://app.example", "club.example", listed));
  CHECK(is_welcome("http://app.example", "club.example", {"*"}));
}

}  // namespace qiguan::net
