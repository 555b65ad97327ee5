#include <catch2/catch.hpp>

#include "server/library/uploads.hpp"
#include "tests/server/library/support.hpp"
#include "tests/server/support/manual_clock.hpp"

namespace qiguan::library {

TEST_CASE("uploads") {
  testing::ManualClock clock;
  constexpr std::size_t kMaxUploads = 3;
  Uploads uploads(clock, kMaxUploads);
  const std::string id = uploads.begin("ann", 100);
  const auto append = [&](std::size_t offset, std::string_view bytes) {
    return code_of([&] { uploads.append("ann", id, offset, bytes); });
  };

  SECTION("chunks come in order, and one may be repeated") {
    CHECK(append(0, "abc") == "ok");
    CHECK(uploads.append("ann", id, 0, "abc") == 3);
    CHECK(append(0, "xyz") == "conflict");
    CHECK(append(4, "e") == "conflict");
    CHECK(append(3, std::string(98, 'd')) == "bad_request");
    CHECK(code_of([&] { uploads.take("ann", id); }) == "wrong_state");
    CHECK(append(3, std::string(97, 'd')) == "ok");
    CHECK(code_of([&] { uploads.take("bo", id); }) == "not_found");
    CHECK(*uploads.take("ann", id) == "abc" + std::string(97, 'd'));
    CHECK(code_of([&] { uploads.take("ann", id); }) == "not_found");
  }
  SECTION("a new one replaces the last") {
    uploads.begin("ann", 5);
    CHECK(append(0, "a") == "not_found");
  }
  SECTION("an idle one lapses") {
    clock.advance(kUploadIdleMs - 1);
    CHECK(append(0, "a") == "ok");
    clock.advance(kUploadIdleMs);
    CHECK(append(1, "b") == "not_found");
  }
  SECTION("so does one that only trickles") {
    std::size_t sent = 0;
    while (append(sent, "a") == "ok") {
      ++sent;
      clock.advance(20 * kSecondMs);
    }
    CHECK(sent == 30);
  }
  SECTION("a place is held until the bytes are let go") {
    for (std::size_t i = 1; i < kMaxUploads; ++i) uploads.begin(std::to_string(i), 1);
    append(0, std::string(100, 'a'));
    auto bytes = uploads.take("ann", id);
    CHECK(code_of([&] { uploads.begin("bo", 1); }) == "rate_limited");
    bytes.reset();
    CHECK(code_of([&] { uploads.begin("bo", 1); }) == "ok");
  }
}

TEST_CASE("base64") {
  CHECK(bytes_of_base64("AP8+\r\n/w==") == std::string("\0\xFF>\xFF", 4));
  for (const char* text : {"AP8", "AP8=x", "棋"}) CHECK_FALSE(bytes_of_base64(text));
}

}  // namespace qiguan::library
