#include <algorithm>

#include "common/catalog.hpp"
#include "common/puzzles/compose.hpp"
#include "server/features/computer/grades.hpp"
#include "server/features/computer/review_table.hpp"
#include "server/features/puzzles/module.hpp"
#include "server/features/puzzles/shapes.hpp"

namespace qiguan::puzzles {
namespace {

struct RetryMove {
  computer::Subjects::Source source;
  std::size_t ply = 0;
};

RetryMove parse_retry(const Fields& fields) {
  return {computer::read_source(fields),
          static_cast<std::size_t>(fields.integer("ply", 0, computer::kMaxReviewPlies))};
}

Refusal nothing_to_retry() {
  return {Code::wrong_state, "No review has found fault with that move.", "no_mistake"};
}

std::unique_ptr<game::Game> game_before(const bots::Situation& situation, std::size_t ply) {
  const game::Kind& kind = *game::kind_named(situation.game);
  const game::Opening* opening = kind.opening_named(situation.opening);
  std::unique_ptr<game::Game> game = opening ? opening->start() : kind.start(situation.rule, situation.start);
  for (const std::string& move : std::span(situation.moves).first(ply)) {
    if (game->objection(move)) throw nothing_to_retry();
    game->play(move);
  }
  if (game->outcome().over() || game->prompt()) throw nothing_to_retry();
  return game;
}

Puzzle puzzle_from(const bots::Situation& situation, std::span<const computer::Evaluation> positions,
                   std::size_t ply) {
  if (!has_puzzles(situation.game) || ply + 1 >= positions.size() || positions[ply].line.empty())
    throw nothing_to_retry();
  Puzzle draft{situation.game, situation.rule, game_before(situation, ply)->fen()};
  draft.line = {positions[ply].line.front()};
  draft.played = situation.moves[ply];
  const std::unique_ptr<game::Game> start = start_of(draft);
  const computer::Grade grade =
      computer::verdicts_on({&draft.played, 1}, start->turn(), positions.subspan(ply, 2)).front().grade;
  if (grade < computer::Grade::inaccuracy || objection_to(*start, draft.played) ||
      objection_to(*start, draft.line.front())) {
    throw nothing_to_retry();
  }
  return compose_retry(std::move(draft));
}

// Each is kept so that its moves can be judged, and once only, so that its progress stays.
MadePuzzle keep_retry(store::Sql& sql, const std::string& user_id, const Puzzle& puzzle) {
  lock_rating(sql, user_id, puzzle.game);
  const std::vector<MadePuzzle> kept = puzzles_in(sql, user_id);
  if (const auto same = std::ranges::find(kept, puzzle, &MadePuzzle::puzzle); same != kept.end())
    return *same;
  if (kept.size() >= kMaxRetriesKept) erase_puzzle(sql, kept.front().id);
  MadePuzzle made{PuzzleId{user_id, kept.empty() ? 1 : kept.back().id.number + 1}, "", puzzle};
  add_puzzle(sql, made);
  return made;
}

Task<> retry_move(store::Database& database, computer::Subjects& subjects, computer::Advisor& advisor,
                  Judges& judges, Caller& caller, const RetryMove& request, JsonWriter& reply) {
  const std::string user_id = caller.user().id;
  const computer::Subject subject = co_await subjects.find(request.source, caller.user());
  co_await advisor.require_fair(user_id);
  const std::vector<computer::Evaluation> positions =
      co_await database.read([&](store::Sql& sql) { return computer::load_positions(sql, subject); });
  const Puzzle puzzle =
      co_await judges.run([&] { return puzzle_from(subject.game, positions, request.ply); });
  MadePuzzle made;
  Attempt attempt;
  co_await database.write([&](store::Sql& sql) {
    made = keep_retry(sql, user_id, puzzle);
    attempt = find_attempt(sql, user_id, made.id);
  });
  reply.field("puzzle", [&] { write_puzzle(reply, made, attempt); });
}

}  // namespace

void Module::install_retry_routes(Registry& registry) {
  registry.route({"puzzle.retry", Access::user, Order::concurrent}, parse_retry, retry_move, database_,
                 subjects_, advisor_, judges_);
}

}  // namespace qiguan::puzzles
