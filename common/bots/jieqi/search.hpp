#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "common/bots/jieqi/node.hpp"
#include "common/bots/search/best_lines.hpp"
#include "common/bots/search/table.hpp"
#include "common/bots/search/tree.hpp"

namespace qiguan::jieqi {

// An alpha-beta search below the root. It takes any repetition for a draw.
class Search {
 public:
  // `earlier` has the keys of the game's boards up to the root's.
  Search(std::vector<std::uint64_t> earlier, bots::Table& table) : path_(std::move(earlier)), table_(table) {}

  // What a node one ply below the root is worth to the root's side, with the line from there.
  bots::ScoredLine below_root(const Node& node, int depth, int alpha, int beta, bots::Meter& meter);

 private:
  int score_of(const Node& node, int ply, int depth, int alpha, int beta);
  int score_of_moves(const Node& node, int ply, int depth, int alpha, int beta, bots::MoveCode first);
  int score_when_quiet(const Node& node, int ply, int alpha, int beta);
  bool repeats(const Board& board) const;
  int promise_of(const Node& node, Move move, bots::MoveCode first) const;
  // Swaps the most promising move from `next` on into that place.
  void bring_forward(const Node& node, Move* next, Move* end, bots::MoveCode first) const;

  std::vector<std::uint64_t> path_;
  bots::Table& table_;
  bots::Meter* meter_ = nullptr;
  bots::BestLines lines_;
  // How often the quiet move of a piece to a point has refuted another.
  std::array<xiangqi::BySquare<int>, xiangqi::kPieceIdCount> refutations_{};
};

}  // namespace qiguan::jieqi
