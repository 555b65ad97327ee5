#include <sys/resource.h>

#include <filesystem>

#include <catch2/catch.hpp>

#include "server/features/computer/search_pool.hpp"
#include "tests/server/features/computer/support.hpp"
#include "tests/server/support/scratch_stores.hpp"

namespace qiguan::computer {
namespace {

// Adds the name, or the refusal's detail, to `ends`.
Task<> note_search(Task<Evaluation> search, std::string name, std::vector<std::string>& ends) {
  try {
    const Evaluation found = co_await std::move(search);
    ends.push_back(found.line.empty() ? "no move" : name);
  } catch (const Refusal& refusal) {
    ends.push_back(refusal.detail);
  } catch (const Unavailable&) {
    ends.emplace_back("stopped");
  }
}

int threads_below_normal_priority() {
  int count = 0;
  for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task"))
    count +=
        int{getpriority(PRIO_PROCESS, std::stoi(thread.path().filename())) > getpriority(PRIO_PROCESS, 0)};
  return count;
}

}  // namespace

TEST_CASE("the search pool") {
  testing::ScratchStores stores("sqlite");
  std::vector<std::string> ends;
  SearchPool pool(stores.loop, stores.clock, {.threads = 1});
  stores.wait(pool.review(question_after()));
  const auto start = [&](Task<Evaluation> search, const std::string& name) {
    spawn(stores.loop, note_search(std::move(search), name, ends));
    stores.loop.restart();
    stores.loop.poll();
  };
  const auto await_ends = [&](std::size_t count) { stores.run_until([&] { return ends.size() >= count; }); };
  const auto a_move = [&](Ms patience_ms, const std::stop_token& stop = {}) {
    return pool.play(question_after({}, 1, 8), patience_ms, stop);
  };

  SECTION("runs below normal priority") {
    if (getpriority(PRIO_PROCESS, 0) < 19) CHECK(threads_below_normal_priority() == 1);
  }
  SECTION("serves moves first, and cuts a long search short for those who wait") {
    start(pool.advise(question_after({}, kHourMs)), "long");
    spawn(stores.loop, note_search(pool.review(question_after()), "review", ends));
    spawn(stores.loop, note_search(pool.advise(question_after()), "advice", ends));
    start(a_move(kHourMs), "move");
    await_ends(4);
    CHECK(ends == std::vector<std::string>{"long", "move", "review", "advice"});
  }
  SECTION("lets no line of moves or advice hold a review still") {
    const bool moves = GENERATE(true, false);
    for (int count = 0; count < 4; ++count) {
      Task<Evaluation> search = moves ? pool.play(question_after({}, kHourMs, 8), kHourMs, {})
                                      : pool.advise(question_after({}, kHourMs));
      start(std::move(search), "other");
    }
    start(pool.review(question_after()), "review");
    await_ends(3);
    CHECK(std::ranges::count(ends, "review") == 1);
  }
  SECTION("while its thread is stuck") {
    start(pool.review(question_after({}, kHourMs)), "endless");

    SECTION("refuses advice that finds the queue full, or waits too long") {
      for (std::size_t count = 0; count <= SearchPool::kMaxWaitingAdvice; ++count)
        start(pool.advise(question_after()), "advice");
      CHECK(ends == std::vector<std::string>{"computer_busy"});
      stores.clock.advance(SearchPool::kAdviceWaitMs);
      CHECK(ends == std::vector<std::string>(SearchPool::kMaxWaitingAdvice + 1, "computer_busy"));
    }
    SECTION("gives every bot a move in time, and takes no more bots while it is full") {
      for (std::size_t count = 0; count < SearchPool::kMaxWaitingMoves; ++count)
        start(a_move(kSecondMs), "move");
      CHECK_THROWS_AS(pool.require_room_for_bot(), Refusal);
      start(a_move(kHourMs), "one too many");
      await_ends(1);
      CHECK(ends == std::vector<std::string>{"one too many"});
      stores.clock.advance(kSecondMs);
      await_ends(1 + SearchPool::kMaxWaitingMoves);
      CHECK(std::cmp_equal(std::ranges::count(ends, "move"), SearchPool::kMaxWaitingMoves));
      CHECK_NOTHROW(pool.require_room_for_bot());
    }
    SECTION("keeps a part of the moves' queue from any one address") {
      const std::size_t share = SearchPool::kMaxWaitingMoves * 3 / 4;
      for (std::size_t count = 0; count < SearchPool::kMaxWaitingMoves; ++count)
        start(pool.play(question_after({}, 1, 8), kHourMs, {}, "school"), count < share ? "waits" : "glance");
      await_ends(SearchPool::kMaxWaitingMoves - share);
      CHECK(std::ranges::count(ends, "waits") == 0);
      CHECK_THROWS_AS(pool.require_room_for_bot("school"), Refusal);
      CHECK_NOTHROW(pool.require_room_for_bot("home"));
    }
    SECTION("lets no move that was called off hold a place") {
      std::stop_source stop;
      for (std::size_t count = 0; count < SearchPool::kMaxWaitingMoves; ++count)
        start(a_move(kHourMs, stop.get_token()), "move");
      stop.request_stop();
      start(a_move(kHourMs), "move");
      await_ends(SearchPool::kMaxWaitingMoves);
      CHECK(ends == std::vector<std::string>(SearchPool::kMaxWaitingMoves, "stopped"));
      CHECK_NOTHROW(pool.require_room_for_bot());
    }
  }
}

}  // namespace qiguan::computer
