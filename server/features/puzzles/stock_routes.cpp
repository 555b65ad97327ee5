#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include <fmt/chrono.h>

#include "server/base/time_zone.hpp"
#include "server/features/puzzles/module.hpp"
#include "server/features/puzzles/shapes.hpp"
#include "server/features/puzzles/stock.hpp"

namespace qiguan::puzzles {
namespace {

void add_stock_puzzle(JsonWriter& out, const PuzzleId& id, const Attempt& attempt) {
  const MadePuzzle made{id, "", Stock::of(id.collection).at(id.number)};
  out.field("puzzle", [&] { write_puzzle(out, made, attempt); });
}

PracticeFilter parse_next(const Fields& fields) {
  PracticeFilter filter{.game = read_puzzle_game(fields)};
  filter.length = fields.optional_integer("length", 1, kLongestMate);
  filter.theme = fields.optional_text("theme");
  if (fields.has("goal")) {
    filter.goal = goal_named(fields.text("goal"));
    if (filter.goal != Goal::mate && filter.goal != Goal::material)
      throw fields.must_be("goal", "mate or material");
  }
  return filter;
}

Task<> serve_puzzle(store::Database& database, Caller& caller, const PracticeFilter& filter,
                    JsonWriter& reply) {
  const std::string user_id = caller.user().id;
  PuzzleId id;
  Attempt attempt;
  co_await database.write([&](store::Sql& sql) {
    id = serve_next(sql, user_id, filter);
    attempt = find_attempt(sql, user_id, id);
  });
  add_stock_puzzle(reply, id, attempt);
}

Task<> show_daily(const Clock& clock, store::Database& database, Caller& caller, const std::string& game,
                  JsonWriter& reply) {
  const std::string user_id = caller.user().id;
  const std::tm today = site_time(clock.wall_ms());
  const PuzzleId id{game, Stock::of(game).of_the_day(today)};
  const Attempt attempt =
      co_await database.read([&](store::Sql& sql) { return find_attempt(sql, user_id, id); });
  reply.field("date", fmt::format("{:%Y-%m-%d}", today));
  add_stock_puzzle(reply, id, attempt);
}

void write_path(JsonWriter& out, const std::string& game, const Attempts& attempts) {
  const Stock& stock = Stock::of(game);
  const auto is_solved = [&](std::int64_t number) { return attempt_at(attempts, number).solved; };
  bool open = true;
  out.field("solved_to_pass", Stock::kSolvedToPass);
  out.objects("stages", stock.path(), [&](std::span<const std::int64_t> numbers) {
    out.field("open", open).field("rating", stock.at(numbers.back()).rating);
    out.objects("puzzles", numbers.first(open ? numbers.size() : 0), [&](std::int64_t number) {
      out.field("id", PuzzleId{game, number}.text()).field("status", status_of(attempt_at(attempts, number)));
    });
    open = open && std::cmp_greater_equal(std::ranges::count_if(numbers, is_solved), Stock::kSolvedToPass);
  });
}

void write_themes(JsonWriter& out, const Stock& stock) {
  std::map<std::string_view, int> counts;
  for (std::int64_t number = 1; number <= stock.size(); ++number) {
    for (const std::string& theme : stock.at(number).themes) ++counts[theme];
  }
  out.objects("themes", counts,
              [&](const auto& count) { out.field("theme", count.first).field("count", count.second); });
}

Task<> show_progress(store::Database& database, Caller& caller, const std::string& game, JsonWriter& reply) {
  const std::string user_id = caller.user().id;
  PuzzleRating rating;
  Attempts attempts;
  co_await database.read([&](store::Sql& sql) {
    rating = find_rating(sql, user_id, game);
    attempts = attempts_in(sql, user_id, game);
  });
  reply.field("rating", points_of(rating)).field("tried", rating.tried).field("solved", rating.solved);
  reply.field("stock", Stock::of(game).size());
  write_themes(reply, Stock::of(game));
  write_path(reply, game, attempts);
}

}  // namespace

void Module::install_stock_routes(Registry& registry) {
  registry.route({"puzzle.next", Access::user}, parse_next, serve_puzzle, database_);
  registry.route({"puzzle.daily", Access::user, Order::concurrent}, read_puzzle_game, show_daily, clock_,
                 database_);
  registry.route({"puzzle.progress", Access::user, Order::concurrent}, read_puzzle_game, show_progress,
                 database_);
}

}  // namespace qiguan::puzzles
