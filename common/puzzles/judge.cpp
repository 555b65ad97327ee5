#include "common/puzzles/judge.hpp"

#include <algorithm>
#include <memory>
#include <optional>

#include "common/gomoku/fen.hpp"
#include "common/puzzles/gomoku_board.hpp"
#include "common/puzzles/opinion.hpp"
#include "common/puzzles/solver.hpp"

namespace qiguan::puzzles {
namespace {

using Moves = std::span<const std::string>;

BadAttempt no_attempt(const char* detail, const char* message) {
  return {game::Objection{detail, message}, false};
}

BadAttempt weak_defence() {
  return no_attempt("weak_defence", "The defender's moves must be the replies that were given.");
}

BadAttempt past_the_end() {
  return no_attempt("too_long", "The moves go on after the puzzle has ended.");
}

std::unique_ptr<game::Game> game_after(const Puzzle& puzzle, Moves moves) {
  std::unique_ptr<game::Game> game = start_of(puzzle);
  for (const std::string& move : moves) {
    if (std::optional<game::Objection> objection = objection_to(*game, move)) {
      throw BadAttempt(std::move(*objection), true);
    }
    game->play(move);
  }
  return game;
}

std::size_t plies_on_line(const Puzzle& puzzle, Moves moves) {
  return std::ranges::mismatch(moves, puzzle.line).in1 - moves.begin();
}

// The attacker's moves that remain once the move of that ply is made.
int moves_left(const Puzzle& puzzle, std::size_t ply) {
  return puzzle.length() - static_cast<int>(ply / 2) - 1;
}

bool attacker_has_won(const Puzzle& puzzle, Moves moves) {
  const game::Outcome outcome = game_after(puzzle, moves)->outcome();
  return outcome == game::loss_for(1 - start_of(puzzle)->turn(), outcome.reason);
}

// Follows an attempt from where it leaves the puzzle's line.
class Examiner {
 public:
  Examiner(const Puzzle& puzzle, Breadth breadth)
      : puzzle_(puzzle), solver_(make_solver(puzzle, kJudgeNodes, breadth)) {}

  // Of the attacker's last move among them.
  Judgement follow(Moves moves) {
    const std::size_t known = plies_on_line(puzzle_, moves);
    Judgement judgement{Verdict::continues};
    for (std::size_t ply = 0; ply < moves.size() && judgement.verdict != Verdict::wrong; ++ply) {
      if (judgement.verdict == Verdict::solved) throw past_the_end();
      solver_->play(moves[ply]);
      if (ply < known) {
        holds_for_ = moves_left(puzzle_, ply);
      } else if (ply % 2 == 0) {
        judgement = judge_attack(moves.first(ply + 1));
      } else if (moves[ply] != judgement.reply && solver_->shortest_win(holds_for_ - 1)) {
        throw weak_defence();
      }
    }
    return judgement;
  }

  std::optional<Win> next_win() { return solver_->shortest_win(holds_for_); }

 private:
  Judgement judge_attack(Moves moves) {
    const std::size_t ply = moves.size() - 1;
    if (solver_->is_won()) return {Verdict::solved};
    if (game_after(puzzle_, moves)->outcome().over()) return {.ply = ply};
    const Defence defence = solver_->best_defence(moves_left(puzzle_, ply));
    if (!defence.loses_in) return {.ply = ply, .refutation = {defence.move}};
    holds_for_ = *defence.loses_in;
    return {Verdict::continues, defence.move};
  }

  const Puzzle& puzzle_;
  std::unique_ptr<Solver> solver_;
  int holds_for_ = 0;  // how many more moves the best defence takes
};

// Gives what `ask` makes of the most thorough examiner that has nodes enough.
template <typename Ask>
auto examine(const Puzzle& puzzle, Ask ask) -> std::optional<decltype(ask(std::declval<Examiner&>()))> {
  for (const Breadth breadth : {Breadth::all, Breadth::forcing}) {
    if (puzzle.goal == Goal::line && breadth == Breadth::all) continue;
    try {
      Examiner examiner(puzzle, breadth);
      return ask(examiner);
    } catch (const OutOfNodes&) {
      continue;
    }
  }
  return std::nullopt;
}

bool is_proved(const Puzzle& puzzle) {
  return puzzle.goal == Goal::mate || puzzle.goal == Goal::material;
}

// Whether other moves than those of its line can be searched.
bool has_alternatives(const Puzzle& puzzle) {
  return is_proved(puzzle) || (puzzle.goal == Goal::line && attacker_has_won(puzzle, puzzle.line));
}

Judgement judge_deviation(const Puzzle& puzzle, Moves moves) {
  const std::size_t ply = plies_on_line(puzzle, moves);
  if (ply % 2 == 1 && !is_proved(puzzle)) throw weak_defence();
  if (has_alternatives(puzzle)) {
    return examine(puzzle, [&](Examiner& examiner) { return examiner.follow(moves); })
        .value_or(Judgement{.ply = moves.size() - 1});
  }
  const bool right = attacker_has_won(puzzle, moves.first(ply + 1)) ||
                     (puzzle.goal == Goal::best && moves[0] != puzzle.played && is_as_good(puzzle, moves[0]));
  return right ? Judgement{Verdict::solved} : Judgement{.ply = ply};
}

bool is_escape(const Puzzle& puzzle, Moves moves, const std::string& reply) {
  const std::unique_ptr<Solver> solver = make_solver(puzzle, kJudgeNodes / 30);
  for (const std::string& move : moves) solver->play(move);
  solver->play(reply);
  try {
    return !solver->shortest_win(moves_left(puzzle, moves.size() - 1));
  } catch (const OutOfNodes&) {
    return true;
  }
}

// The solver's escape may be a senseless check, so the engine's reply is shown if it escapes too.
void explain(const Puzzle& puzzle, Moves moves, Judgement& judgement) {
  constexpr std::size_t kLongestLoss = 7;
  const bool misses_mate = puzzle.goal != Goal::material && has_alternatives(puzzle);
  judgement.flaw = misses_mate ? Flaw::escapes : Flaw::weaker;
  bots::Analysis reply = analyse_reply(puzzle, moves);
  if (reply.line.empty() || (is_proved(puzzle) && !is_escape(puzzle, moves, reply.line.front()))) return;
  if (reply.plies_to_end && reply.score > 0) judgement.flaw = Flaw::loses;
  if (reply.plies_to_end && reply.score < 0 && misses_mate) judgement.flaw = Flaw::too_slow;
  // More of a line that the attacker still wins would give the solution away.
  reply.line.resize(std::min(reply.line.size(), judgement.flaw == Flaw::loses ? kLongestLoss : 1));
  judgement.refutation = std::move(reply.line);
}

NextMove described(const Puzzle& puzzle, game::Game& game, const std::string& move) {
  if (puzzle.game != "gomoku") {
    game.play(move);
    return {move, {move.substr(0, 2)}, game.in_check()};
  }
  constexpr int kSide = 3;
  const gomoku::Field field(gomoku::parse_fen(game.fen()), gomoku::rule_named(puzzle.rule));
  NextMove next{move, {}, field.threat(field.turn(), GomokuBoard::code_of(move)) >= gomoku::Threat::four};
  const auto [column, row] = gomoku::parse_point(move).value();
  for (int index = 0; index < kSide * kSide; ++index) {
    const gomoku::Point point{column - column % kSide + index % kSide, row - row % kSide + index / kSide};
    if (!field.board().at(point)) next.points.push_back(point_name(point));
  }
  return next;
}

}  // namespace

bool follows_line(const Puzzle& puzzle, std::span<const std::string> moves) {
  return plies_on_line(puzzle, moves) == moves.size();
}

Judgement judge(const Puzzle& puzzle, std::span<const std::string> moves) {
  if (moves.size() % 2 == 0) throw no_attempt("malformed", "The moves must end with one of the solver's.");
  if (moves.size() > puzzle.line.size()) throw past_the_end();
  if (follows_line(puzzle, moves)) {
    if (moves.size() == puzzle.line.size()) return {Verdict::solved};
    return {Verdict::continues, puzzle.line[moves.size()]};
  }
  game_after(puzzle, moves);
  Judgement judgement = judge_deviation(puzzle, moves);
  if (judgement.verdict == Verdict::wrong) explain(puzzle, moves.first(judgement.ply + 1), judgement);
  return judgement;
}

NextMove next_move(const Puzzle& puzzle, std::span<const std::string> moves) {
  if (moves.size() % 2 == 1) throw no_attempt("malformed", "The moves must end with the defender's reply.");
  if (moves.size() > puzzle.line.size()) throw past_the_end();
  const std::unique_ptr<game::Game> game = game_after(puzzle, moves);
  if (follows_line(puzzle, moves)) return described(puzzle, *game, puzzle.line[moves.size()]);

  const auto find = [&](Examiner& examiner) {
    const bool goes_on = examiner.follow(moves).verdict == Verdict::continues;
    return goes_on ? examiner.next_win().value_or(Win{}).move : "";
  };
  const std::string move = has_alternatives(puzzle) ? examine(puzzle, find).value_or("") : "";
  if (move.empty()) throw no_attempt("wrong_line", "These moves do not lead to the goal.");
  return described(puzzle, *game, move);
}

}  // namespace qiguan::puzzles
