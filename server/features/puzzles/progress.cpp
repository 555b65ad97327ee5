#include "server/features/puzzles/progress.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <utility>
#include <vector>

#include "server/base/random.hpp"
#include "server/features/puzzles/stock.hpp"

namespace qiguan::puzzles {
namespace {

constexpr std::size_t kNearestChoices = 40;
// A puzzle's rating is an estimate.
constexpr double kPuzzleDeviation = 150;

bool passes(const Puzzle& puzzle, const PracticeFilter& filter) {
  return (!filter.goal || puzzle.goal == *filter.goal) &&
         (!filter.length || puzzle.length() == *filter.length) &&
         (!filter.theme || std::ranges::count(puzzle.themes, *filter.theme) > 0);
}

double score_of(const Attempt& attempt) {
  if (!attempt.solved) return 0;
  return attempt.hint_step == 0 ? 1 : 0.5;
}

}  // namespace

PuzzleId serve_next(store::Sql& sql, const std::string& user_id, const PracticeFilter& filter) {
  const Stock& stock = Stock::of(filter.game);
  const std::int64_t points = points_of(lock_rating(sql, user_id, filter.game));
  const std::map<std::int64_t, std::int64_t> servings = servings_in(sql, user_id, filter.game);
  // Each is a distance from the rating or a serving, and a number.
  std::vector<std::pair<std::int64_t, std::int64_t>> fresh;
  std::vector<std::pair<std::int64_t, std::int64_t>> met;
  std::int64_t latest = 0;
  for (std::int64_t number = 1; number <= stock.size(); ++number) {
    const auto serving = servings.find(number);
    if (serving != servings.end()) latest = std::max(latest, serving->second);
    if (!passes(stock.at(number), filter)) continue;
    if (serving == servings.end()) {
      fresh.emplace_back(std::abs(stock.at(number).rating - points), number);
    } else {
      met.emplace_back(serving->second, number);
    }
  }
  if (fresh.empty() && met.empty()) throw Refusal(Code::not_found, "The stock has no such puzzle.");

  PuzzleId id{filter.game};
  if (fresh.empty()) {
    id.number = std::ranges::min(met).second;
  } else {
    const auto chosen =
        fresh.begin() + random_below(static_cast<std::uint32_t>(std::min(fresh.size(), kNearestChoices)));
    std::ranges::nth_element(fresh, chosen);
    id.number = chosen->second;
  }
  Attempt attempt = find_attempt(sql, user_id, id);
  attempt.served = latest + 1;
  save_attempt(sql, user_id, id, attempt);
  return id;
}

Recorded record(store::Sql& sql, const std::string& user_id, const PuzzleId& id, const Puzzle& puzzle,
                const std::function<void(Attempt&)>& change) {
  PuzzleRating rating = lock_rating(sql, user_id, puzzle.game);
  const Attempt before = find_attempt(sql, user_id, id);
  Attempt after = before;
  if (!before.solved) change(after);
  if (after != before) save_attempt(sql, user_id, id, after);
  if (before.served == 0 || before.is_decided() || !after.is_decided()) return {std::move(after)};

  const std::int64_t points_before = points_of(rating);
  const std::array bouts{ratings::Bout{
      ratings::Strength{static_cast<double>(puzzle.rating), kPuzzleDeviation}, score_of(after)}};
  rating.strength = ratings::rate(rating.strength, bouts);
  ++rating.tried;
  rating.solved += after.solved;
  save_rating(sql, user_id, puzzle.game, rating);
  return {std::move(after), RatingChange{points_of(rating), points_of(rating) - points_before}};
}

std::int64_t points_of(const PuzzleRating& rating) {
  return std::lround(rating.strength.rating);
}

}  // namespace qiguan::puzzles
