#include "server/features/computer/engine.hpp"

#include <algorithm>
#include <stdexcept>

#include <spdlog/spdlog.h>

#include "common/catalog.hpp"
#include "common/records/board.hpp"
#include "server/rooms/decide.hpp"

namespace qiguan::computer {
namespace {

constexpr std::uint64_t kNodesAMillisecond = 1000;
// The built-in engine plays these, as an external one would always open the same way.
constexpr std::size_t kOpeningPlies = 4;

// Null for a record that goes on where our rules would have ended it.
std::unique_ptr<game::Game> played_out(const bots::Situation& situation) {
  const game::Kind& kind = *game::kind_named(situation.game);
  const game::Opening* opening = kind.opening_named(situation.opening);
  auto game = opening ? opening->start() : kind.start(situation.rule, situation.start);
  for (std::size_t ply = 0; ply < situation.moves.size(); ++ply) {
    const std::string& move = situation.moves[ply];
    if (auto objection = game->objection_to_recorded(move)) {
      if (situation.play_on) return nullptr;
      objection->message = fmt::format("Move {}, {}: {}", ply + 1, move, objection->message);
      throw rooms::illegal_move(std::move(*objection));
    }
    game->play(move);
  }
  return game;
}

records::Board board_after(const bots::Situation& situation) {
  records::Board board(situation.game, situation.start);
  for (const std::string& move : situation.moves) board.play(move);
  return board;
}

bool suits_external(const Question& question) {
  const bots::Situation& situation = question.situation;
  if (situation.game != "xiangqi") return false;
  const bool opening = situation.moves.size() < kOpeningPlies &&
                       situation.start == game::kind_named(situation.game)->standard_fen;
  return question.level == 0 || (question.level == bots::kStrongestLevel && !opening);
}

bool is_excluded(const Question& question, const std::string& move) {
  return std::ranges::count(question.excluded, move) > 0;
}

// None stands for all.
std::vector<std::string> moves_to_search(const Question& question, game::Game& game) {
  if (question.excluded.empty()) return {};
  std::vector<std::string> moves = game.legal();
  std::erase_if(moves, [&](const std::string& move) { return is_excluded(question, move); });
  return moves;
}

// Other engines judge repetition by other rules.
bool offends(game::Game& game, const std::string& move) {
  if (game.objection(move)) return true;
  const std::vector<game::Warning> warnings = game.warnings();
  if (std::ranges::count(warnings, move, &game::Warning::move) > 0) return true;
  const game::Result loss = game::loss_for(game.turn(), game::Reason::none).result;
  game.play(move);
  const bool loses = game.outcome().result == loss;
  game.take_back();
  return loses;
}

Evaluation evaluation_of(const bots::Analysis& analysis, records::Board board, std::string engine) {
  const int own_score =
      analysis.plies_to_end ? (analysis.score > 0 ? kForcedScore : -kForcedScore) : analysis.score;
  Evaluation evaluation{.score = board.turn() == 0 ? own_score : -own_score,
                        .ends_in = analysis.plies_to_end,
                        .depth = analysis.depth,
                        .engine = std::move(engine)};
  for (const std::string& move : analysis.line) {
    const bool ends_in_chance = board.awaits_letter(move);
    if (evaluation.line.size() == kMaxLinePlies || !(ends_in_chance || board.allows(move))) break;
    evaluation.line.push_back(move);
    evaluation.notation.push_back(board.notation(move));
    if (ends_in_chance) break;
    board.play(move);
  }
  return evaluation;
}

// The line may begin with a decision, which no board can show.
Evaluation evaluation_under_opening(const bots::Analysis& analysis, records::Board board) {
  Evaluation evaluation = evaluation_of(analysis, std::move(board), "qiguan");
  if (evaluation.line.empty() && !analysis.line.empty()) {
    evaluation.line.assign(1, analysis.line.front());
    evaluation.notation = evaluation.line;
  }
  return evaluation;
}

}  // namespace

Evaluation Engine::answer(const Question& question, const std::function<bool()>& should_stop) {
  const std::unique_ptr<game::Game> game = played_out(question.situation);
  if (!question.situation.opening.empty()) {
    return evaluation_under_opening(ask_built_in(question, should_stop),
                                    records::Board(question.situation.game, game->fen()));
  }
  const records::Board board = board_after(question.situation);
  if (game && !game->outcome().over() && suits_external(question) && external()) {
    if (const auto analysis = ask_external(question, *game, should_stop))
      return evaluation_of(*analysis, board, external_->name());
    // The time may have gone on that, and the caller still wants a good answer.
    return evaluation_of(ask_built_in(question, nullptr), board, "qiguan");
  }
  return evaluation_of(ask_built_in(question, should_stop), board, "qiguan");
}

UciEngine* Engine::external() {
  if (!external_ && !settings_.program.empty() && next_start_ <= std::chrono::steady_clock::now()) {
    try {
      external_.emplace(settings_);
      spdlog::info("The external engine {} is ready{}.", external_->name(), external_->remarks());
    } catch (const std::runtime_error& error) {
      retire_external(error.what());
    }
  }
  return external_ ? &*external_ : nullptr;
}

void Engine::retire_external(const char* cause) {
  spdlog::warn("The built-in engine stands in for {}, because {}.", settings_.program, cause);
  external_.reset();
  next_start_ = std::chrono::steady_clock::now() + std::chrono::milliseconds(settings_.rest_ms);
}

std::optional<bots::Analysis> Engine::ask_external(const Question& question, game::Game& game,
                                                   const std::function<bool()>& should_stop) {
  try {
    const UciEngine::Answer reply = external_->search(question.situation, moves_to_search(question, game),
                                                      question.effort_ms, should_stop);
    const bots::Analysis& analysis = reply.analysis;
    if (!records::Board(question.situation.game, game.fen()).allows(analysis.line.front()))
      throw std::runtime_error("it gave an illegal move" + external_->remarks());
    if ((reply.scored || question.level > 0) && !offends(game, analysis.line.front())) return analysis;
  } catch (const std::runtime_error& error) {
    retire_external(error.what());
  }
  return std::nullopt;
}

bots::Analysis Engine::ask_built_in(const Question& question, const std::function<bool()>& should_stop) {
  bots::Budget budget{.nodes = kNodesAMillisecond * std::max<Ms>(question.effort_ms, 1),
                      .should_stop = should_stop};
  if (!question.excluded.empty())
    budget.considers = [&](const std::string& move) { return !is_excluded(question, move); };
  if (question.level > 0) return bots::choose_move(question.situation, question.level, question.seed, budget);
  if (!analyst_) analyst_.emplace();
  return analyst_->analyse(question.situation, budget);
}

}  // namespace qiguan::computer
