#include <catch2/catch.hpp>

#include "server/features/computer/review_table.hpp"
#include "server/features/computer/reviews.hpp"
#include "server/features/library/openings.hpp"
#include "tests/server/features/computer/support.hpp"
#include "tests/server/support/scratch_stores.hpp"

namespace qiguan::computer {
namespace {

struct Reviewer {
  Reviewer(testing::ScratchStores& stores, Ms effort_ms)
      : pool(stores.loop, stores.clock, {.threads = 1}),
        reviews(stores.loop, stores.clock, *stores.database, *stores.live, pool, effort_ms) {}

  SearchPool pool;
  Reviews reviews;
};

Task<> occupy(SearchPool& pool, std::stop_token stop) {
  Question endless = question_after({}, kHourMs);
  co_await pool.review(std::move(endless), std::move(stop));
}

}  // namespace

TEST_CASE("reviews on shared stores") {
  const std::string set_up = GENERATE(from_range(testing::store_set_ups()));
  CAPTURE(set_up);
  testing::ScratchStores stores(set_up);
  const Subject subject{.key = "battle:a", .game = question_after(testing::quick_mate).situation};
  const std::vector<Evaluation> begun{{-5, 3, {"h2e2", "h7e7"}, {"炮二平五", "炮8平5"}, 9, "first"}};
  const Asker ann{"ann"};
  const Asker bob{"bob"};
  Reviewer stuck(stores, kHourMs);
  Reviewer other(stores, 1);
  const auto start = [&](std::size_t number, const std::string& address = "",
                         const std::shared_ptr<delivery::OnlineUser>& online_user = nullptr) {
    const std::string name = std::to_string(number);
    stores.wait(stuck.reviews.start({.key = name, .game = subject.game}, {name, address, online_user}));
  };

  SECTION("are reported by any server, and finished by another once the claim is gone") {
    CHECK(stores.wait(other.reviews.get(subject, ann)).status == Review::Status::none);
    stores.wait(stuck.reviews.start(subject, ann));
    CHECK(stores.wait(other.reviews.get(subject, ann)).status == Review::Status::running);
    stores.wait(stores.database->write([&](store::Sql& sql) { save_positions(sql, subject, 0, begun); }));
    CHECK(stores.wait(other.reviews.start(subject, bob)).positions == begun);

    stores.wait(stores.live->cache_erase("review:battle:a"));
    Review review;
    while (review.status != Review::Status::done) review = stores.wait(other.reviews.get(subject, ann));
    CHECK(review.positions.size() == 8);
    CHECK(review.positions.front() == begun.front());
    CHECK(review.positions.back().ends_in == 0);
  }
  SECTION("are refused past what a server may run") {
    for (std::size_t number = 0; number < Reviews::kMaxForAThread; ++number) start(number);
    CHECK_THROWS_WITH(start(Reviews::kMaxForAThread), computer_busy().message);
  }
  SECTION("leave slots for other addresses") {
    const std::size_t share = address_share_of(Reviews::kMaxForAThread);
    for (std::size_t number = 0; number < share; ++number) start(number, "school");
    CHECK_THROWS_WITH(start(share, "school"), computer_busy().message);
    CHECK_NOTHROW(start(share, "home"));
  }
  SECTION("give up their slots when nobody waits for them") {
    const auto online_user = std::make_shared<delivery::OnlineUser>();
    const std::string none;
    delivery::SequentialRequest request;
    online_user->links.push_front({nullptr, none, none, request});
    for (std::size_t number = 0; number < Reviews::kMaxForAThread; ++number) start(number, "", online_user);
    CHECK_THROWS_AS(start(Reviews::kMaxForAThread), Refusal);
    if (GENERATE(true, false)) {
      online_user->links.clear();
    } else {
      stores.clock.advance(Reviews::kUnpolledMs);
    }
    CHECK_NOTHROW(start(Reviews::kMaxForAThread));
  }
  SECTION("stop when nobody polls them, and go on when somebody does") {
    std::stop_source stop;
    spawn(stores.loop, occupy(other.pool, stop.get_token()));
    stores.wait(other.reviews.start(subject, ann));
    stores.clock.advance(Reviews::kUnpolledMs);
    stop.request_stop();
    const auto stored = [&] {
      return stores.wait(
          stores.database->read([&](store::Sql& sql) { return load_positions(sql, subject); }));
    };
    while (stored().empty() || stores.wait(stores.live->cache_find("review:battle:a"))) continue;
    CHECK(stored().size() == 1);
    while (stores.wait(other.reviews.get(subject, bob)).status != Review::Status::done) continue;
    CHECK(stored().size() == 8);
  }
  SECTION("go with their library game, and don't come back") {
    const auto write = [&](const std::function<void(store::Sql&)>& job) {
      stores.wait(stores.database->write(job));
    };
    Subject record;
    const auto save = [&](store::Sql& sql) { save_positions(sql, record, 0, begun); };
    write([&](store::Sql& sql) {
      const library::GameId id = add_games(sql, {}, library::standard_openings(), 0).at(0).id;
      record = subject_of(library::load_game(sql, id, ""));
    });
    write(save);
    write([&](store::Sql& sql) { library::erase_game(sql, record.record_id, "", true, 0); });
    CHECK_THROWS_AS(write(save), Unavailable);
    CHECK(stores.wait(other.reviews.get(record, ann)).positions.empty());
  }
}

}  // namespace qiguan::computer
