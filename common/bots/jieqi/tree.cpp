#include "common/bots/jieqi/tree.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "common/bots/jieqi/search.hpp"
#include "common/bots/xiangqi/path.hpp"
#include "common/jieqi/fen.hpp"
#include "common/xiangqi/iccs.hpp"
#include "common/xiangqi/movegen.hpp"
#include "common/xiangqi/ruling.hpp"

namespace qiguan::jieqi {
namespace {

using xiangqi::code_of;
using xiangqi::move_of;

// A game as the side to move knows it.
struct Knowledge {
  xiangqi::History history;
  Pool possible;
  std::vector<std::uint64_t> keys;  // of all its boards
};

Knowledge knowledge_in(const bots::Situation& situation) {
  Position position = parse_fen(situation.start);
  Knowledge known{xiangqi::History(position.board), {}, {position.board.key()}};
  Unseen unseen = position.unseen;
  for (std::size_t ply = 0; ply < situation.moves.size(); ++ply) {
    const std::string& move = situation.moves[ply];
    if (const auto objection = position.objection_to(move))
      throw std::invalid_argument("Move " + std::to_string(ply + 1) + " is illegal. " + objection->message);
    game::Uncovered uncovered = uncovered_by(position.board, move);
    if ((situation.moves.size() - ply) % 2 == 1) uncovered.captured = 0;
    unseen.remove(uncovered);
    position.play(move);
    known.history.play(move_in(move), revealed_kind(uncovered));
    known.keys.push_back(position.board.key());
  }
  known.possible = unseen.possible;
  return known;
}

class JieqiTree final : public bots::Tree {
 public:
  JieqiTree(Knowledge known, xiangqi::Rule rule, bool play_on, bots::Table& table)
      : history_(std::move(known.history)),
        possible_(known.possible),
        rule_(rule),
        play_on_(play_on),
        root_(history_.position(), possible_),
        search_(std::move(known.keys), table) {}

  // A move that the repetition rule warns of is a last resort.
  std::vector<bots::MoveCode> root_moves() override {
    const xiangqi::Ruling now = ruling();
    std::vector<bots::MoveCode> codes;
    for (const Move move : now.playable) {
      if (std::ranges::count(now.warned, move, &xiangqi::OffendingMove::move) == 0)
        codes.push_back(code_of(move));
    }
    if (codes.empty()) std::ranges::transform(now.playable, std::back_inserter(codes), code_of);
    return codes;
  }

  int final_score() override {
    const game::Result result = ruling().outcome.result;
    if (result == game::Result::draw) return 0;
    return result == game::loss_for(root_.board().turn(), game::Reason::none).result ? -bots::kWin
                                                                                     : bots::kWin;
  }

  bool in_opening() const override { return root_.board().move_number() <= 4; }

  int glance(bots::MoveCode code) override { return -root_.after(move_of(code)).estimate(); }

  bots::ScoredLine search(bots::MoveCode code, int depth, int alpha, int beta, bots::Meter& meter) override {
    const Move move = move_of(code);
    if (is_covered(root_.board(), move.from)) return {expectation(move, depth, alpha, beta, meter), {code}};
    bots::ScoredLine line = search_.below_root(root_.after(move), depth, alpha, beta, meter);
    line.moves.insert(line.moves.begin(), code);
    return line;
  }

  std::vector<std::string> spell(std::span<const bots::MoveCode> line) override {
    std::vector<std::string> texts;
    for (const bots::MoveCode code : line) {
      const Move move = move_of(code);
      if (std::ranges::count(ruling().playable, move) == 0) break;
      texts.push_back(xiangqi::to_iccs(move));
      const bool ends_in_chance = is_covered(history_.position(), move.from);
      history_.play(move);
      if (ends_in_chance) break;
    }
    for (std::size_t played = texts.size(); played > 0; --played) history_.take_back();
    return texts;
  }

 private:
  xiangqi::Ruling ruling() {
    xiangqi::Ruling now = rule_on(history_, rule_, kQuietPlyLimit);
    if (play_on_ && now.outcome.over()) now.playable = xiangqi::legal_moves(history_.position());
    return now;
  }

  // The average over all that a covered mover may turn out to be. Each is searched only as exactly as the
  // window, shifted by its luck, needs; and a mate that hangs on luck counts as a large lead, no more.
  int expectation(Move move, int depth, int alpha, int beta, bots::Meter& meter) {
    constexpr int kSlack = 250;
    constexpr int kLargestLead = 2500;
    const Side side = root_.board().turn();
    const int before = std::clamp(root_.estimate(), kLargestLead - bots::kLargestEstimate,
                                  bots::kLargestEstimate - kLargestLead);
    const auto bounded = [before](int score) {
      return std::clamp(score, before - kLargestLead, before + kLargestLead);
    };
    int sum = 0;
    for (const PieceKind kind : kCoveredKinds) {
      const Piece piece(side, kind);
      if (possible_[piece] == 0) continue;
      const Node outcome = after_reveal(move, piece);
      const int luck = root_.after(move).estimate() - outcome.estimate();
      const int low = bounded(alpha + luck) - kSlack;
      const int high = bounded(beta + luck) + kSlack;
      sum += possible_[piece] * bounded(search_.below_root(outcome, depth, low, high, meter).score);
    }
    return sum / possible_.total(side);
  }

  Node after_reveal(Move move, Piece piece) const {
    Board board = root_.board();
    board.play(move);
    board.transform(move.to, piece.kind(), true);
    Pool left = possible_;
    --left[piece];
    return {board, left};
  }

  xiangqi::History history_;
  Pool possible_;
  xiangqi::Rule rule_;
  bool play_on_;
  Node root_;
  Search search_;
};

}  // namespace

std::unique_ptr<bots::Tree> grow_tree(const bots::Situation& situation, bots::Table& table) {
  return std::make_unique<JieqiTree>(knowledge_in(situation), xiangqi::rule_named(situation.rule),
                                     situation.play_on, table);
}

}  // namespace qiguan::jieqi
