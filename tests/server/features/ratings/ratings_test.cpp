#include <random>
#include <set>

#include <catch2/catch.hpp>

#include "server/features/accounts/account_table.hpp"
#include "server/features/ratings/glicko.hpp"
#include "server/features/ratings/opening_names.hpp"
#include "server/features/ratings/settlement.hpp"
#include "server/features/ratings/standings.hpp"
#include "tests/server/support/scratch_stores.hpp"
#include "tests/server/support/table.hpp"

namespace qiguan::ratings {

TEST_CASE("Glickman's worked example") {
  const Strength after =
      rate({1500, 200, 0.06}, std::array{Bout{{1400, 30}, 1}, Bout{{1550, 100}, 0}, Bout{{1700, 300}, 0}});
  // The paper rounds as it goes, and gets 1464.06.
  CHECK(after.rating == Approx(1464.06).margin(0.01));
  CHECK(after.deviation == Approx(151.52).margin(0.01));
  CHECK(after.volatility == Approx(0.05999).margin(0.00001));
}

TEST_CASE("a win gains, a loss costs, and idling only adds doubt") {
  std::mt19937 random(1);
  const auto any = [&] { return Strength{400.0 + random() % 2600, 30.0 + random() % 320, 0.06}; };
  for (int round = 0; round < 200; ++round) {
    const Strength player = any();
    const Strength opponent = any();
    REQUIRE(rate(player, std::array{Bout{opponent, 1}}).rating > player.rating);
    REQUIRE(rate(player, std::array{Bout{opponent, 0}}).rating < player.rating);
    const Strength idle = after_idling(player, round * round);
    REQUIRE((idle.rating == player.rating && idle.deviation >= player.deviation && idle.deviation <= 350));
  }
}

TEST_CASE("the ladder has a step for each 50 points") {
  const std::map<std::int64_t, std::string> steps{{-40, "业1-1"},  {1049, "业1-1"}, {1050, "业1-2"},
                                                  {1500, "业4-2"}, {2349, "业9-3"}, {2350, "神1-1"},
                                                  {4000, "神3-3"}};
  for (const auto& [points, step] : steps) CHECK(ladder_step_at(points) == step);
}

TEST_CASE("any three stones near the centre are one of renju's 26 openings") {
  std::set<std::string> names;
  const auto near = [](int index) {
    return std::string(1, "fghij"[index % 5]) + std::to_string(6 + index / 5);
  };
  for (const int second : {6, 7, 8, 11, 13, 16, 17, 18}) {
    for (int third = 0; third < 25; ++third) {
      if (third == 12 || third == second) continue;
      names.insert(opening_name("gomoku", std::vector<std::string>{"h8", near(second), near(third)}));
    }
  }
  CHECK(names.size() == 26);
  CHECK_FALSE(names.contains("other"));
}

TEST_CASE("a battle that does not count is left for the other features to settle") {
  testing::ScratchStores stores(testing::store_set_ups().front());
  const auto sql = stores.opener()();
  std::vector<archive::BattleHead> aborted{
      {.id = "1", .terms = testing::terms_of(), .players = {testing::guest("a"), testing::guest("b")}}};
  sql->in_transaction([&] { settle(*sql, aborted, true); });
  CHECK(aborted.size() == 1);
  CHECK(sql->run("SELECT 1 FROM stats").empty());
}

TEST_CASE("ranks and the leaderboard agree with a plain count, whatever is played or erased") {
  const std::string set_up = GENERATE(from_range(testing::store_set_ups()));
  CAPTURE(set_up);
  testing::ScratchStores stores(set_up);
  const auto connection = stores.opener()();
  store::Sql& sql = *connection;
  std::vector<accounts::NewGuest> users(40);
  for (std::size_t i = 0; i < users.size(); ++i) users[i].user = testing::guest("u" + std::to_string(i));
  accounts::add_guests(sql, users);

  std::mt19937 random(2);
  std::vector<archive::BattleHead> battles;
  for (int number = 1; number <= 40; ++number) {
    // The first ten are between newcomers, which leaves ties.
    const std::size_t first = number <= 10 ? 2 * number - 2 : 10 + random() % 25;
    battles.push_back({.id = std::to_string(number),
                       .terms = testing::terms_of(),
                       .players = {users[first].user, users[first + 1].user},
                       .plies = 2,
                       .outcome = game::loss_for(static_cast<int>(random() % 2), game::Reason::resignation),
                       .ended_at = number});
    battles.back().terms.rated = true;
    if (number % 8 != 0) continue;
    sql.in_transaction([&] { settle(sql, battles, false); });
    battles.clear();
  }
  sql.in_transaction([&] {
    erase_stats(sql, "u3");
    rerank(sql, {"u3"}, 0);
  });

  std::vector<Standing> board;
  PageRequest page{.limit = 3};
  do {
    const auto found = leaderboard(sql, "xiangqi", page);
    board.insert(board.end(), found.items.begin(), found.items.end());
    page.cursor = found.next_cursor;
  } while (!page.cursor.empty());
  CHECK(std::ssize(board) == sql.run("SELECT COUNT(*) FROM stats").at(0).number());
  CHECK(std::ranges::is_sorted(board, {}, &Standing::rank));
  for (const Standing& standing : board) {
    const auto better = std::ranges::count_if(
        board, [&](const Standing& other) { return other.stats.points() > standing.stats.points(); });
    CHECK(standing.rank == better + 1);
    CHECK(standings_of(sql, standing.user.id, 0).at("xiangqi").rank == standing.rank);
  }
  CHECK_FALSE(standings_of(sql, "u39", 0).at("xiangqi").rank);
}

}  // namespace qiguan::ratings
