#include "common/bots/gomoku/tree.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "common/bots/gomoku/search.hpp"
#include "common/gomoku/fen.hpp"
#include "common/gomoku/kind.hpp"

namespace qiguan::gomoku {
namespace {

bool is_near_play(const Board& board, Point point) {
  if (board.stone_count() == 0) return point == Point{kSize / 2, kSize / 2};
  for (int rows = -2; rows <= 2; ++rows) {
    for (int columns = -2; columns <= 2; ++columns) {
      const Point other{point.column + columns, point.row + rows};
      if (on_board(other) && board.at(other)) return true;
    }
  }
  return false;
}

class GomokuTree final : public bots::Tree {
 public:
  GomokuTree(std::unique_ptr<game::Game> game, Rule rule, bots::Table& table, const Weights& weights)
      : game_(std::move(game)), field_(parse_fen(game_->fen()), rule, weights), search_(field_, table) {}

  std::vector<bots::MoveCode> root_moves() override {
    std::vector<Cell> cells;
    for (const std::string& name : game_->legal()) cells.push_back(cell_of(parse_point(name).value()));
    const auto is_remote = [this](Cell cell) { return !is_near_play(field_.board(), point_of(cell)); };
    if (!std::ranges::all_of(cells, is_remote)) std::erase_if(cells, is_remote);
    std::ranges::stable_sort(cells, std::greater(), [this](Cell cell) { return field_.appeal(cell); });
    return cells;
  }

  int final_score() override {
    const game::Result result = game_->outcome().result;
    if (result == game::Result::draw) return 0;
    return (result == game::Result::first_wins) == (field_.turn() == kBlack) ? bots::kWin : -bots::kWin;
  }

  bool in_opening() const override { return field_.board().stone_count() < 4; }

  // On a scale of ratios, so that a whim can overlook a threat yet never favours a useless point.
  int glance(bots::MoveCode move) override {
    if (field_.threat(field_.turn(), move) == Threat::five) return bots::win_at(1);
    return static_cast<int>(60 * std::log2(1 + field_.appeal(move)));
  }

  bots::ScoredLine search(bots::MoveCode move, int depth, int alpha, int beta, bots::Meter& meter) override {
    return search_.after(move, depth, alpha, beta, meter);
  }

  std::optional<bots::ScoredLine> win_by_threats(int depth, bots::Meter& meter) override {
    return search_.win_by_threats(depth, meter);
  }

  std::vector<std::string> spell(std::span<const bots::MoveCode> line) override {
    std::vector<std::string> names(line.size());
    std::ranges::transform(line, names.begin(), [](Cell cell) { return point_name(point_of(cell)); });
    return names;
  }

 private:
  std::unique_ptr<game::Game> game_;
  Field field_;
  Search search_;
};

}  // namespace

std::unique_ptr<bots::Tree> grow_tree(const bots::Situation& situation, bots::Table& table,
                                      const Weights& weights) {
  std::unique_ptr<game::Game> game = game_kind().start(situation.rule, situation.start);
  for (std::size_t index = 0; index < situation.moves.size(); ++index) {
    if (const auto objection = game->objection(situation.moves[index])) {
      throw std::invalid_argument("Move " + std::to_string(index + 1) + " is illegal. " + objection->message);
    }
    game->play(situation.moves[index]);
  }
  return std::make_unique<GomokuTree>(std::move(game), rule_named(situation.rule), table, weights);
}

}  // namespace qiguan::gomoku
