#include <catch2/catch.hpp>

#include "server/features/library/uploads.hpp"
#include "tests/server/features/library/support.hpp"
#include "tests/server/support/manual_clock.hpp"

namespace qiguan::library {

TEST_CASE("uploads") {
  testing::ManualClock clock;
  constexpr std::size_t kMaxUploads = 3;
  Uploads uploads(clock, kMaxUploads);
  UploadSizes sizes{.largest = 100, .chunk = 50};
  const auto begin = [&](const std::string& user_id, std::size_t size) {
    return code_of([&] { uploads.begin(user_id, size, sizes); });
  };
  const std::string id = uploads.begin("ann", 100, sizes);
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
    begin("ann", 5);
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
  SECTION("room is held until the bytes are let go") {
    sizes.largest = 34;
    append(0, std::string(100, 'a'));
    auto bytes = uploads.take("ann", id);
    clock.advance(kUploadStalledMs);
    CHECK(begin("bo", 30) == "rate_limited");
    bytes.reset();
    CHECK(begin("bo", 30) == "ok");
  }
  SECTION("tiny ones take little room") {
    for (int user = 0; user < 100; ++user) CHECK(begin(std::to_string(user), 1) == "ok");
    CHECK(begin("bo", 100) == "ok");
    CHECK(append(0, "a") == "ok");
  }
  SECTION("one that arrives keeps its room, and one that trickles yields it") {
    sizes.largest = 34;
    append(0, std::string(50, 'a'));
    clock.advance(kUploadStalledMs - 1);
    CHECK(append(50, "a") == "ok");
    CHECK(begin("bo", 30) == "rate_limited");
    clock.advance(1);
    CHECK(begin("bo", 30) == "ok");
    CHECK(append(51, "a") == "not_found");
  }
  SECTION("large ones keep no small one out") {
    sizes.largest = 2 * kSmallUploadBytes;
    for (const char* user : {"1", "2", "3"})
      uploads.append(user, uploads.begin(user, sizes.largest, sizes), 0, std::string(50, 'a'));
    CHECK(begin("bo", sizes.largest) == "rate_limited");
    CHECK(begin("bo", kSmallUploadBytes) == "ok");
  }
}

TEST_CASE("base64") {
  CHECK(bytes_of_base64("AP8+\r\n/w==") == std::string("\0\xFF>\xFF", 4));
  for (const char* text : {"AP8", "AP8=x", "棋"}) CHECK_FALSE(bytes_of_base64(text));
}

}  // namespace qiguan::library
