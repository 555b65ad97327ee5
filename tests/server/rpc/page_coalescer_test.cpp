#include "server/rpc/page_coalescer.hpp"

#include <catch2/catch.hpp>

#include "server/base/delay.hpp"
#include "server/base/refusal.hpp"
#include "tests/server/support/manual_clock.hpp"

namespace qiguan::rpc {
namespace {

// A list whose pages say which reading they came from.
struct CountedList {
  static constexpr Ms kReadingMs = 10;
  static constexpr Ms kRestMs = 9 * kReadingMs;

  Task<> read(JsonWriter& out) {
    out.field("reading", ++readings);
    co_await delay(clock, kReadingMs);
    if (fails) throw Unavailable("the store is down");
  }

  Task<> request(std::string list, PageRequest page) {
    JsonWriter reply;
    reply.field("id", requests++);
    PageCoalescer::Read reader = [this](JsonWriter& out, const PageRequest&) { return read(out); };
    try {
      co_await pages.add_to(reply, std::move(list), std::move(page), std::move(reader));
      replies.push_back(reply.finish());
    } catch (const Unavailable& error) {
      replies.emplace_back(error.what());
    }
  }

  void ask(std::string list = "tables", PageRequest page = {}) {
    spawn(loop, request(std::move(list), std::move(page)));
  }

  // Gives the replies that come in that time.
  std::vector<std::string> after(Ms duration_ms) {
    for (Ms passed = 0; passed <= duration_ms; ++passed) {
      if (passed > 0) clock.advance(1);
      loop.restart();
      loop.poll();
    }
    return std::exchange(replies, {});
  }

  testing::ManualClock clock;
  Loop loop;
  PageCoalescer pages{loop, clock};
  std::vector<std::string> replies;
  int requests = 0;
  int readings = 0;
  bool fails = false;
};

}  // namespace

TEST_CASE_METHOD(CountedList, "shared pages") {
  using Replies = std::vector<std::string>;

  SECTION("those who ask together share a reading") {
    ask();
    ask();
    CHECK(after(kReadingMs) == Replies{R"({"id":0,"reading":1})", R"({"id":1,"reading":1})"});
  }
  SECTION("nobody gets a reading that began before they asked") {
    ask();
    after(1);
    ask();
    after(1);
    ask();
    CHECK(after(kReadingMs - 2 + kRestMs + kReadingMs - 1) == Replies{R"({"id":0,"reading":1})"});
    CHECK(after(1) == Replies{R"({"id":1,"reading":2})", R"({"id":2,"reading":2})"});
  }
  SECTION("one who is alone never waits") {
    for (int round = 0; round < 3; ++round) {
      ask();
      CHECK(after(kReadingMs).size() == 1);
    }
  }
  SECTION("lists, limits and cursors are kept apart") {
    ask();
    ask("battles");
    ask("tables", {.limit = 5});
    ask("tables", {.cursor = "later"});
    CHECK(after(kReadingMs).size() == 4);
    CHECK(readings == 4);
  }
  SECTION("a failure reaches all who shared the reading, and nobody after them") {
    fails = true;
    ask();
    ask();
    CHECK(after(kReadingMs) == Replies(2, "the store is down"));
    fails = false;
    ask();
    CHECK(after(kRestMs + kReadingMs) == Replies{R"({"id":2,"reading":2})"});
  }
  after(kSecondMs);
}

}  // namespace qiguan::rpc
