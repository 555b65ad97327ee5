#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "common/puzzles/compose.hpp"
#include "common/puzzles/judge.hpp"
#include "server/features/puzzles/access.hpp"
#include "server/features/puzzles/module.hpp"
#include "server/features/puzzles/shapes.hpp"
#include "server/features/puzzles/stock.hpp"
#include "server/rooms/decide.hpp"

namespace qiguan::puzzles {
namespace {

Task<> show_puzzle(store::Database& database, Caller& caller, const PuzzleId& id, JsonWriter& reply) {
  const std::string user_id = caller.user().id;
  MadePuzzle made;
  Attempt attempt;
  co_await database.read([&](store::Sql& sql) {
    made = get_visible_puzzle(sql, id, user_id);
    attempt = find_attempt(sql, user_id, id);
  });
  reply.field("puzzle", [&] { write_puzzle(reply, made, attempt); });
}

Task<Puzzle> load_puzzle(store::Database& database, const PuzzleId& id, const std::string& user_id) {
  if (has_puzzles(id.collection)) co_return Stock::of(id.collection).at(id.number);
  co_return co_await database.read(
      [&](store::Sql& sql) { return get_visible_puzzle(sql, id, user_id).puzzle; });
}

// Asks judge() or next_move(), off the loop if that takes a search.
template <class Answer>
Task<Answer> consult(Judges& judges, Answer (*ask)(const Puzzle&, std::span<const std::string>),
                     const Puzzle& puzzle, const std::vector<std::string>& moves) {
  try {
    if (follows_line(puzzle, moves)) co_return ask(puzzle, moves);
    co_return co_await judges.run([&] { return ask(puzzle, moves); });
  } catch (const BadAttempt& bad) {
    if (bad.illegal) throw rooms::illegal_move(bad.objection);
    throw Refusal(Code::bad_request, bad.objection.message, bad.objection.detail);
  }
}

struct TryPuzzle {
  PuzzleId id;
  std::vector<std::string> moves;
};

TryPuzzle parse_try(const Fields& fields) {
  return {read_puzzle_id(fields), fields.texts("moves", kMaxLinePlies)};
}

void note_mistake(Attempt& attempt, const Puzzle& puzzle, std::span<const std::string> moves) {
  if (++attempt.mistakes > 1) return;
  const std::unique_ptr<game::Game> game = start_of(puzzle);
  for (const std::string& move : moves.first(moves.size() - 1)) game->play(move);
  attempt.wrong_moves = fmt::format("{}", fmt::join(moves, " "));
  attempt.wrong_notation = game->names(moves.back()).notation;
}

Task<> try_puzzle(store::Database& database, Judges& judges, Caller& caller, const TryPuzzle& request,
                  JsonWriter& reply) {
  constexpr std::array<std::string_view, 4> kFlawNames{"escapes", "too_slow", "loses", "weaker"};
  const std::string user_id = caller.user().id;
  const Puzzle puzzle = co_await load_puzzle(database, request.id, user_id);
  const Judgement judgement = co_await consult(judges, judge, puzzle, request.moves);
  if (judgement.verdict == Verdict::continues) {
    reply.field("verdict", "continue").field("reply", judgement.reply);
    co_return;
  }

  const bool solved = judgement.verdict == Verdict::solved;
  const Recorded recorded = co_await database.write([&](store::Sql& sql) {
    return record(sql, user_id, request.id, puzzle, [&](Attempt& attempt) {
      attempt.solved = solved;
      if (!solved) note_mistake(attempt, puzzle, std::span(request.moves).first(judgement.ply + 1));
    });
  });
  if (solved) {
    reply.field("verdict", "solved").field("themes", puzzle.themes);
  } else {
    reply.field("verdict", "wrong").field("ply", judgement.ply).field("refutation", judgement.refutation);
    reply.field("why", kFlawNames.at(static_cast<std::size_t>(judgement.flaw)));
  }
  write_recorded(reply, recorded);
}

struct AskHint {
  PuzzleId id;
  std::vector<std::string> moves;
  std::int64_t step = 0;
};

AskHint parse_hint(const Fields& fields) {
  return {read_puzzle_id(fields),
          fields.has("moves") ? fields.texts("moves", kMaxLinePlies) : std::vector<std::string>(),
          fields.optional_integer("step", 1, kLastHintStep).value_or(1)};
}

Task<> hint_at_puzzle(store::Database& database, Judges& judges, Caller& caller, const AskHint& request,
                      JsonWriter& reply) {
  const std::string user_id = caller.user().id;
  const Puzzle puzzle = co_await load_puzzle(database, request.id, user_id);
  const NextMove next = co_await consult(judges, next_move, puzzle, request.moves);
  const Recorded recorded = co_await database.write([&](store::Sql& sql) {
    return record(sql, user_id, request.id, puzzle,
                  [&](Attempt& attempt) { attempt.hint_step = std::max(attempt.hint_step, request.step); });
  });
  reply.field("themes", puzzle.themes).field("forcing", next.forces);
  if (request.step > 1) reply.field("points", next.points);
  if (request.step == kLastHintStep) reply.field("move", next.move);
  write_recorded(reply, recorded);
}

}  // namespace

void Module::install_solving_routes(Registry& registry) {
  registry.route({"puzzle.get", Access::user, Order::concurrent}, read_puzzle_id, show_puzzle, database_);
  registry.route({"puzzle.try", Access::user, Order::concurrent}, parse_try, try_puzzle, database_, judges_);
  registry.route({"puzzle.hint", Access::user, Order::concurrent}, parse_hint, hint_at_puzzle, database_,
                 judges_);
}

}  // namespace qiguan::puzzles
