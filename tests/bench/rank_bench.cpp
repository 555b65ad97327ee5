// Times a user's rank and pages of the leaderboard among a million ranked users.
// Usage: rank_bench NEW_SQLITE_FILE | mysql://… (an empty database)
#include <algorithm>
#include <chrono>
#include <iostream>
#include <random>

#include "server/ratings/standings.hpp"
#include "server/store/account_table.hpp"
#include "server/store/migrations.hpp"

namespace {

using namespace qiguan;

constexpr int kUsers = 1'000'000;

std::string id_of(int number) {
  return std::to_string(kUsers + number);
}

void fill(store::Sql& sql) {
  constexpr int kBatch = 10'000;
  std::mt19937 random(1);
  std::normal_distribution<double> rating(1500, 300);
  for (int first = 0; first < kUsers; first += kBatch) {
    std::vector<store::NewGuest> guests;
    store::StatsMap stats;
    for (int number = first; number < first + kBatch; ++number) {
      guests.push_back({{id_of(number), "Name", "builtin:0"}});
      stats[{id_of(number), "xiangqi"}] = {.strength = {rating(random)}, .rated_at = 1};
    }
    sql.in_transaction([&] {
      add_guests(sql, guests);
      save_stats(sql, {}, stats);
    });
  }
}

void report(const char* what, const std::function<void(int)>& job) {
  std::vector<double> times_ms;
  for (int round = 0; round < 101; ++round) {
    const auto start = std::chrono::steady_clock::now();
    job(round);
    times_ms.push_back(
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
  }
  std::ranges::sort(times_ms);
  std::cout << what << ": median " << times_ms[times_ms.size() / 2] << " ms, slowest " << times_ms.back()
            << " ms\n";
}

void run(const std::string& where) {
  const bool mysql = where.starts_with("mysql://");
  const auto sql = mysql ? open_mysql(store::parse_mysql_url(where)) : store::open_sqlite(where);
  migrate(*sql, mysql ? "mysql" : "sqlite");
  fill(*sql);
  report("a user's standings", [&](int round) { ratings::standings_of(*sql, id_of(round * 9'871)); });
  report("a page of the leaderboard", [&](int round) {
    leaderboard(*sql, "xiangqi", {50, std::to_string(3000 - 25 * round) + ".~"});
  });
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc != 2) throw std::invalid_argument("usage: rank_bench NEW_SQLITE_FILE | mysql://…");
    run(argv[1]);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
