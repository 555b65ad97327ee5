#include "server/base/worker.hpp"

#include <future>
#include <random>

#include <boost/asio/executor_work_guard.hpp>
#include <catch2/catch.hpp>

#include "server/base/fair_queue.hpp"

namespace qiguan {
namespace {

std::string drained(FairQueue<char>& queue) {
  std::string order;
  while (queue.size() > 0) {
    const auto [requester, item] = queue.pop();
    order += item;
    queue.finish(requester);
  }
  return order;
}

Task<> do_job(Worker& worker, std::function<void()> job, std::map<std::string, int>& outcomes,
              std::string who) {
  try {
    co_await worker.run(std::move(job));
    ++outcomes[who + " done"];
  } catch (const OverShare&) {
    ++outcomes[who + " refused"];
  }
}

}  // namespace

TEST_CASE("addresses take turns, then their users, and the node has every second turn") {
  FairQueue<char> queue;
  const auto add = [&](Requester requester, std::string_view items) {
    for (const char item : items) queue.push(requester, item);
  };
  add(Requester::of("school", "ann"), "aaa");
  add(Requester::of("school", "bob"), "bb");
  add(Requester::of("home", "cat"), "cc");
  SECTION("without the node") {
    CHECK(drained(queue) == "acbcaba");
  }
  SECTION("with the node") {
    add({}, "123");
    CHECK(drained(queue) == "a1c2b3caba");
  }
}

TEST_CASE("each requester's items come out in order, one at a time") {
  std::mt19937 random(GENERATE(range(1U, 20U)));
  FairQueue<int> queue;
  std::map<Requester, int> pushed;
  std::map<Requester, int> popped;
  std::vector<Requester> running;
  int due = 0;
  for (int step = 0; step < 500 || queue.size() > 0; ++step) {
    if (const auto choice = random() % 3; choice == 0 && step < 500) {
      const Requester requester = Requester::of(std::to_string(random() % 3), std::to_string(random() % 3));
      due += queue.push(requester, pushed[requester]++) ? 1 : 0;
    } else if (choice == 1 && due > 0) {
      --due;
      const auto [requester, item] = queue.pop();
      REQUIRE(item == popped[requester]++);
      REQUIRE(std::ranges::count(running, requester) == 0);
      running.push_back(requester);
    } else if (choice == 2 && !running.empty()) {
      due += queue.finish(running.front()) ? 1 : 0;
      running.erase(running.begin());
    }
  }
  CHECK(popped == pushed);
}

TEST_CASE("only the one who is over their share of a worker is refused, and a second thread serves others") {
  Loop loop;
  const auto busy = boost::asio::make_work_guard(loop);
  Worker worker(loop, "a worker", 2);
  std::promise<void> go;
  const std::shared_future<void> let_go = go.get_future().share();
  std::map<std::string, int> outcomes;
  for (std::size_t i = 0; i < Worker::kMaxJobsOfUser + 3; ++i)
    spawn_for(Requester::of("school", "ann"), loop,
              do_job(
                  worker, [let_go] { let_go.wait(); }, outcomes, "ann"));
  spawn_for(Requester::of("school", "bob"), loop,
            do_job(
                worker, [] {}, outcomes, "bob"));

  while (outcomes["bob done"] == 0) loop.run_one();
  CHECK(outcomes["ann refused"] == 3);
  CHECK(outcomes["ann done"] == 0);
  go.set_value();
  while (outcomes["ann done"] < static_cast<int>(Worker::kMaxJobsOfUser)) loop.run_one();
}

}  // namespace qiguan
