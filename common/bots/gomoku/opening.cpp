#include "common/bots/gomoku/opening.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <memory>
#include <optional>
#include <random>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "common/gomoku/fen.hpp"
#include "common/gomoku/kind.hpp"
#include "common/gomoku/opening_rules.hpp"
#include "common/gomoku/symmetry.hpp"

namespace qiguan::gomoku {
namespace {

constexpr std::size_t kMostCandidates = 32;
constexpr std::uint64_t kMostNodesACandidate = 4'000;
constexpr std::size_t kScoutTableBytes = std::size_t{1} << 18;
// The evaluation says little of fewer stones, so until then any point near the play will do.
constexpr int kStonesToJudge = 3;

std::unique_ptr<game::Game> played_under_opening(const bots::Situation& situation) {
  const game::Kind kind = game_kind();
  const game::Opening* opening = kind.opening_named(situation.opening);
  if (!opening || situation.game != kind.name)
    throw std::invalid_argument("There is no such opening in " + situation.game + ".");
  std::unique_ptr<game::Game> game = opening->start();
  for (std::size_t index = 0; index < situation.moves.size(); ++index) {
    if (const auto objection = game->objection(situation.moves[index]))
      throw std::invalid_argument("Move " + std::to_string(index + 1) + " is illegal. " + objection->message);
    game->play(situation.moves[index]);
  }
  return game;
}

// To the nearest stone, or to the centre of an empty board.
int distance_to_play(const Board& board, Point point) {
  int nearest = kSize;
  for (int index = 0; index < kPointCount; ++index) {
    const Point other = nth_point(index);
    if (board.stone_count() == 0 ? index != kPointCount / 2 : !board.at(other)) continue;
    nearest =
        std::min(nearest, std::max(std::abs(other.column - point.column), std::abs(other.row - point.row)));
  }
  return nearest;
}

// While the opponent may still swap, the best stone is the one that leaves the game most even.
class Opener {
 public:
  Opener(const game::Game& game, bots::Situation plain, std::uint64_t seed, const bots::Budget& budget)
      : game_(game),
        plain_(std::move(plain)),
        board_(parse_fen(plain_.start).board),
        random_(seed),
        budget_{.nodes = std::clamp<std::uint64_t>(budget.nodes / kMostCandidates, 1, kMostNodesACandidate),
                .should_stop = budget.should_stop} {
    standing_ = scout_.analyse(plain_, budget_);
  }

  const bots::Analysis& standing() const { return standing_; }

  // Nothing where an ordinary move is best.
  std::optional<Move> decide() {
    const game::Prompt prompt = game_.prompt().value();
    const Move swap{Move::Verb::swap};
    // White is to move, and the chooser has Black.
    if (prompt.task == "choose") return standing_.score > 0 ? swap : Move{Move::Verb::stay};
    if (prompt.task == "declare") return Move{.verb = Move::Verb::declare, .count = fairest_count()};
    if (prompt.task == "keep")
      return Move{Move::Verb::stone, ranked(open_points(Move::Verb::stone)).back().point};
    if (prompt.task == "offer") {
      const std::vector<Scored> fifths = ranked(open_points(Move::Verb::offer));
      const bool worst_is_bad = allows(swap) && fifths.at(prompt.count - 1).score < 0;
      return worst_is_bad ? swap : Move{Move::Verb::offer, fifths.front().point};
    }
    if (allows(swap) && wants_other_colour()) return swap;
    return place();
  }

 private:
  struct Scored {
    Point point;
    int score = 0;  // for the colour of that stone
  };

  bool allows(const Move& move) const { return !game_.objection(move_name(move)); }

  bool wants_other_colour() {
    return board_.stone_count() < kStonesToJudge ? random_() % 2 == 0 : standing_.score < 0;
  }

  std::optional<Move> place() {
    const std::vector<Point> points = open_points(Move::Verb::stone);
    const Move any{Move::Verb::stone, points.front()};
    const std::unique_ptr<game::Game> next = game_.clone();
    next->play(move_name(any));
    if (!next->prompt()) return std::nullopt;
    if (board_.stone_count() + 1 < kStonesToJudge) return any;

    const std::vector<Scored> stones = ranked(points);
    if (allows(kTaraguchi10.fork) && stones.at(kMostOffers - 1).score > 0) return kTaraguchi10.fork;
    const auto lead = [](const Scored& stone) { return std::abs(stone.score); };
    return Move{Move::Verb::stone, std::ranges::min(stones, {}, lead).point};
  }

  // White will keep the worst of Black's offers.
  int fairest_count() {
    const std::vector<Scored> fifths =
        ranked(nearest_points([this](Point point) { return !board_.at(point); }));
    const auto lead = [](const Scored& stone) { return std::abs(stone.score); };
    const auto fairest = std::ranges::min_element(fifths.begin(), fifths.begin() + kMostDeclared, {}, lead);
    return static_cast<int>(fairest - fifths.begin()) + 1;
  }

  std::vector<Point> open_points(Move::Verb verb) {
    return nearest_points([&](Point point) { return allows({verb, point}); });
  }

  // No two are symmetrical, and those equally near come in a random order.
  template <class Test>
  std::vector<Point> nearest_points(const Test& is_open) {
    std::vector<std::pair<std::pair<int, std::uint64_t>, int>> order;
    for (int index = 0; index < kPointCount; ++index) {
      if (is_open(nth_point(index)))
        order.emplace_back(std::pair(distance_to_play(board_, nth_point(index)), random_()), index);
    }
    std::ranges::sort(order);
    std::vector<Point> points;
    for (std::size_t place = 0; place < order.size() && points.size() < kMostCandidates; ++place) {
      const Point point = nth_point(order[place].second);
      if (std::ranges::none_of(points, [&](Point other) { return are_symmetrical(board_, point, other); }))
        points.push_back(point);
    }
    return points;
  }

  // The best for the next stone first.
  std::vector<Scored> ranked(const std::vector<Point>& points) {
    std::vector<Scored> stones;
    bots::Situation next = plain_;
    for (const Point point : points) {
      next.moves.assign(1, point_name(point));
      stones.push_back({point, -scout_.analyse(next, budget_).score});
    }
    std::ranges::stable_sort(stones, std::greater(), &Scored::score);
    return stones;
  }

  const game::Game& game_;
  bots::Situation plain_;
  Board board_;
  std::mt19937_64 random_;
  bots::Budget budget_;  // for each candidate
  bots::Analyst scout_{kScoutTableBytes};
  bots::Analysis standing_;
};

}  // namespace

bots::Analysis play_under_opening(const bots::Situation& situation, std::uint64_t seed,
                                  const bots::Budget& budget, const PlainSearch& search) {
  const std::unique_ptr<game::Game> game = played_under_opening(situation);
  if (game->outcome().reason == game::Reason::both_passed) return {};
  const bots::Situation plain{situation.game, std::string(game_kind().opening_named(situation.opening)->rule),
                              game->fen()};
  if (game->prompt()) {
    Opener opener(*game, plain, seed + situation.moves.size(), budget);
    if (const std::optional<Move> move = opener.decide()) {
      bots::Analysis analysis = opener.standing();
      analysis.line.assign(1, move_name(*move));
      return analysis;
    }
  }
  bots::Analysis analysis = search(plain);
  // Only fouls are left.
  if (analysis.line.empty() && !game->outcome().over()) analysis.line.emplace_back(kPass);
  return analysis;
}

}  // namespace qiguan::gomoku
