#include "common/bots/xiangqi/tree.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "common/bots/xiangqi/knowledge.hpp"
#include "common/bots/xiangqi/search.hpp"
#include "common/xiangqi/fen.hpp"
#include "common/xiangqi/iccs.hpp"
#include "common/xiangqi/legality.hpp"
#include "common/xiangqi/movegen.hpp"
#include "common/xiangqi/ruling.hpp"

namespace qiguan::xiangqi {
namespace {

bool lost_by_offence(game::Outcome outcome, Side side) {
  return outcome == game::loss_for(side, game::Reason::perpetual_check) ||
         outcome == game::loss_for(side, game::Reason::perpetual_chase);
}

std::vector<Move> read_moves(Position position, const std::vector<std::string>& texts) {
  std::vector<Move> moves;
  for (const std::string& text : texts) {
    const auto refuse = [&](const std::string& cause) {
      return std::invalid_argument("Move " + std::to_string(moves.size() + 1) + cause);
    };
    const std::optional<Move> move = parse_iccs(text);
    if (!move) throw refuse(" is not two points from a0 to i9, such as h2e2.");
    if (const auto objection = objection_to(position, *move))
      throw refuse(", " + text + ", is illegal. " + objection->message);
    position.play(*move);
    moves.push_back(*move);
  }
  return moves;
}

class XiangqiTree final : public bots::Tree {
 public:
  XiangqiTree(const Position& start, const std::vector<Move>& moves, Rule rule, bool play_on,
              bots::Table& table, std::shared_ptr<Knowledge> knowledge)
      : history_(start),
        rule_(rule),
        play_on_(play_on),
        search_(Path(start, moves, rule), std::move(knowledge), table) {
    for (std::size_t ply = 0; ply < moves.size(); ++ply) {
      history_.play(moves[ply]);
      if (history_.position().quiet_plies() == 0) has_repeated_ = false;
      if (moves.size() - ply <= kQuietPlyLimit && history_.recurrence().last != 0) has_repeated_ = true;
    }
  }

  std::vector<bots::MoveCode> root_moves() override {
    const MoveList moves = playable();
    std::vector<bots::MoveCode> codes;
    for (const Move move : moves) {
      if (!has_repeated_ || !risks_losing_by_offence(move)) codes.push_back(code_of(move));
    }
    if (codes.empty()) std::ranges::transform(moves, std::back_inserter(codes), code_of);
    return codes;
  }

  int final_score() override {
    const game::Result result = rule_on(history_, rule_).outcome.result;
    if (result == game::Result::draw) return 0;
    return (result == game::Result::first_wins) == (history_.position().turn() == kRed) ? bots::kWin
                                                                                        : -bots::kWin;
  }

  bool in_opening() const override { return history_.position().move_number() <= 4; }

  int glance(bots::MoveCode move) override { return search_.glance(move_of(move)); }

  bots::ScoredLine search(bots::MoveCode move, int depth, int alpha, int beta, bots::Meter& meter) override {
    return search_.after(move_of(move), depth, alpha, beta, meter);
  }

  int reduction(bots::MoveCode move, int depth, int tried) override {
    return search_.root_reduction(move_of(move), depth, tried);
  }

  std::vector<std::string> spell(std::span<const bots::MoveCode> line) override {
    std::vector<std::string> texts;
    for (const bots::MoveCode code : line) {
      if (std::ranges::count(playable(), move_of(code)) == 0) break;
      texts.push_back(to_iccs(move_of(code)));
      history_.play(move_of(code));
    }
    for (std::size_t played = texts.size(); played > 0; --played) history_.take_back();
    return texts;
  }

 private:
  MoveList playable() {
    const Ruling ruling = rule_on(history_, rule_);
    return play_on_ && ruling.outcome.over() ? legal_moves(history_.position()) : ruling.playable;
  }

  // Whether the rule ends the game against the mover, at once or after some reply. The search would see most
  // of these, but a weak level or a short budget does not search.
  bool risks_losing_by_offence(Move move) {
    const Side mover = history_.position().turn();
    history_.play(move);
    const Ruling ruling = rule_on(history_, rule_);
    const bool loses =
        lost_by_offence(ruling.outcome, mover) || std::ranges::any_of(ruling.playable, [&](Move reply) {
          history_.play(reply);
          const game::Outcome outcome = rule_on(history_, rule_).outcome;
          history_.take_back();
          return lost_by_offence(outcome, mover);
        });
    history_.take_back();
    return loses;
  }

  History history_;
  Rule rule_;
  bool play_on_;
  bool has_repeated_ = false;  // since the last capture; no third occurrence is near without a second
  Search search_;
};

}  // namespace

std::unique_ptr<bots::Tree> grow_tree(const bots::Situation& situation, bots::Table& table,
                                      const Weights& weights) {
  return grow_tree_with(situation, table, std::make_shared<Knowledge>(weights));
}

std::unique_ptr<bots::Tree> grow_tree_with(const bots::Situation& situation, bots::Table& table,
                                           std::shared_ptr<Knowledge> knowledge) {
  const Position start = parse_fen(situation.start);
  return std::make_unique<XiangqiTree>(start, read_moves(start, situation.moves), rule_named(situation.rule),
                                       situation.play_on, table, std::move(knowledge));
}

}  // namespace qiguan::xiangqi
