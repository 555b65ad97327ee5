// Imports generated games into scratch stores and times searches. Build it with `--target library_bench`.
// Usage: library_bench [GAMES]. Under tests/e2e/support/with-stores.js it also runs on MySQL.

#include <algorithm>
#include <array>
#include <chrono>
#include <fstream>
#include <functional>
#include <random>
#include <string>
#include <vector>

#include <fmt/core.h>
#include <boost/asio/executor_work_guard.hpp>

#include "common/xiangqi/fen.hpp"
#include "common/xiangqi/iccs.hpp"
#include "common/xiangqi/movegen.hpp"
#include "common/xiangqi/notation.hpp"
#include "server/features/library/library.hpp"
#include "tests/server/support/scratch_stores.hpp"

namespace qiguan::library {
namespace {

constexpr std::size_t kRuns = 50;
constexpr std::size_t kPageSize = 50;

struct Collection {
  std::string pgn;
  std::size_t plies = 0;
  std::vector<std::vector<std::string>> samples;  // the moves of the first games
};

// Random games of 40 to 120 plies. The first 10 choose between two moves, so that openings are shared.
Collection generate(int games) {
  std::mt19937 random(1);
  Collection collection;
  for (int game = 0; game < games; ++game) {
    const char* result = std::array{"1-0", "0-1", "1/2-1/2"}[random() % 3];
    collection.pgn += fmt::format(
        "[Event \"第{}届全国象棋锦标赛\"]\n[Date \"{}.05.01\"]\n[Red \"广东 棋手{}\"]\n[Black \"Player "
        "{}\"]\n[Result \"{}\"]\n\n",
        random() % 500, 1960 + random() % 60, random() % 2000, random() % 2000, result);
    xiangqi::Position position = xiangqi::parse_fen(xiangqi::kStandardFen);
    std::vector<std::string> moves;
    for (const std::size_t length = 40 + random() % 81; moves.size() < length;) {
      const xiangqi::MoveList legal = xiangqi::legal_moves(position);
      if (legal.empty()) break;
      const xiangqi::Move move = legal[random() % (moves.size() < 10 ? 2 : legal.size()) % legal.size()];
      if (moves.size() % 2 == 0) collection.pgn += fmt::format("\n{}.", moves.size() / 2 + 1);
      collection.pgn += ' ' + xiangqi::to_chinese(position, move);
      moves.push_back(xiangqi::to_iccs(move));
      position.play(move);
    }
    collection.pgn += fmt::format("\n{}\n\n", result);
    collection.plies += moves.size();
    if (collection.samples.size() < kRuns && moves.size() >= 30) collection.samples.push_back(moves);
  }
  return collection;
}

double milliseconds_of(const std::function<void()>& job) {
  const auto start = std::chrono::steady_clock::now();
  job();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

long resident_mib() {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word && word != "VmRSS:";) {
  }
  long resident_kib = 0;
  status >> resident_kib;
  return resident_kib / 1024;
}

void print_times(const std::string& what, std::vector<double> times, const std::string& note) {
  std::ranges::sort(times);
  fmt::print("  {:<34} median {:6.2f} ms, slowest {:6.2f} ms, {}\n", what, times[times.size() / 2],
             times.back(), note);
}

Task<> import_and_note(Library& library, std::string_view file, std::optional<Totals>& totals) {
  const Contributor site;
  const ImportReport report = co_await library.import_file(site, file);
  totals = report.totals;
}

// Meanwhile another connection writes every 20 ms, as logins and the archive do.
void time_import(testing::ScratchStores& stores, Library& library, const Collection& collection) {
  std::optional<Totals> totals;
  std::vector<double> writes;
  const auto write = [](store::Sql& sql) { sql.run("UPDATE counters SET next_number = next_number + 1"); };
  const double import_ms = milliseconds_of([&] {
    spawn(stores.loop, import_and_note(library, collection.pgn, totals));
    while (!totals) {
      writes.push_back(milliseconds_of([&] { stores.wait(stores.database->write(write)); }));
      const auto keep_running = boost::asio::make_work_guard(stores.loop);
      stores.loop.restart();
      stores.loop.run_for(std::chrono::milliseconds(20));
    }
  });
  fmt::print("  {} imported and {} failed in {:.1f} s\n", totals->imported, totals->failed, import_ms / 1000);
  print_times("another write during the import", writes, fmt::format("{} writes", writes.size()));
}

void time_searches(testing::ScratchStores& stores, Library& library, const Collection& collection) {
  const auto time = [&](const std::string& what, const std::function<std::size_t(std::size_t)>& search) {
    std::vector<double> times;
    std::size_t found = 0;
    for (std::size_t run = 0; run < kRuns; ++run)
      times.push_back(milliseconds_of([&] { found += search(run); }));
    print_times(what, times, fmt::format("{} games on average", found / kRuns));
  };
  const auto search = [&](const Query& query, std::optional<GameId> before = {}) {
    return stores.wait(library.search(query, before, kPageSize)).total;
  };
  time("all games", [&](std::size_t) { return search({}); });
  time("all games, a late page", [&](std::size_t run) { return search({}, 1000 + run); });
  time("player", [&](std::size_t run) { return search({.player = fmt::format("棋手{}", 1000 + run)}); });
  time("player, no match", [&](std::size_t) { return search({.player = "棋手x"}); });
  time("event", [&](std::size_t run) { return search({.event = fmt::format("第{}届", run)}); });
  time("player and event, all match",
       [&](std::size_t) { return search({.player = "player", .event = "锦标赛"}); });
  for (const std::size_t ply : {0, 4, 30}) {
    const auto position = [&](std::size_t run) {
      records::Board board("xiangqi", "");
      for (std::size_t i = 0; i < ply; ++i)
        board.play(collection.samples[run % collection.samples.size()][i]);
      return board;
    };
    time(fmt::format("position at ply {}", ply),
         [&](std::size_t run) { return search({.position = position(run)}); });
    time(fmt::format("position at ply {} and player", ply),
         [&](std::size_t run) { return search({.player = "player", .position = position(run)}); });
    time(fmt::format("moves from ply {}", ply), [&](std::size_t run) {
      return stores.wait(library.statistics({.position = position(run)})).score.games;
    });
  }
}

void run_on(const std::string& set_up, const Collection& collection) {
  fmt::print("{}\n", set_up);
  testing::ScratchStores stores(set_up);
  const words::WordList word_list(stores.loop, stores.clock, "");
  Library library(stores.loop, stores.clock, *stores.database, stores.opener(), word_list);
  time_import(stores, library, collection);
  const long before_mib = resident_mib();
  const double fill_ms = milliseconds_of([&] { stores.wait(library.search({}, {}, 1)); });
  fmt::print("  the index filled in {:.1f} s and added {} MiB\n", fill_ms / 1000,
             resident_mib() - before_mib);
  time_searches(stores, library, collection);
}

}  // namespace
}  // namespace qiguan::library

int main(int count, char** arguments) {
  const auto collection = qiguan::library::generate(count > 1 ? std::stoi(arguments[1]) : 50'000);
  fmt::print("{} plies in {} MiB of PGN\n", collection.plies, collection.pgn.size() / qiguan::library::kMib);
  for (const std::string& set_up : qiguan::testing::store_set_ups())
    qiguan::library::run_on(set_up, collection);
}
