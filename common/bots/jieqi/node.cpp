#include "common/bots/jieqi/node.hpp"

#include <algorithm>
#include <cstdlib>

namespace qiguan::jieqi {
namespace {

// By kind. Advisors and elephants are worth more than in xiangqi, as they roam.
constexpr std::array<int, xiangqi::kPieceKindCount> kWorths{0, 230, 190, 400, 950, 480, 130};
// For each step nearer to the enemy's general.
constexpr std::array<int, xiangqi::kPieceKindCount> kPullOfGeneral{0, 3, 2, 9, 5, 2, 7};
// A covered piece is yet to join the fight. One that moves as a chariot or cannon has a threat in hand.
constexpr std::array<int, xiangqi::kPieceKindCount> kWhileCovered{0, -15, -35, -35, 20, 20, -50};
constexpr int kPawnAcrossRiver = 50;
constexpr int kGeneralAStepOut = -25;
constexpr int kFarthest = xiangqi::kFiles + xiangqi::kRanks - 2;

int average_worth(const Pool& possible, Side side) {
  int sum = 0;
  for (const PieceKind kind : kCoveredKinds) sum += possible[Piece(side, kind)] * kWorths[kind];
  return sum / std::max(possible.total(side), 1);
}

int steps_between(Square from, Square to) {
  return std::abs(xiangqi::file_of(from) - xiangqi::file_of(to)) +
         std::abs(xiangqi::rank_of(from) - xiangqi::rank_of(to));
}

int worth_of_place(const Board& board, Square square) {
  const Side side = board.at(square).side();
  const PieceKind kind = board.at(square).kind();
  if (is_covered(board, square)) return kWhileCovered[kind];
  if (kind == xiangqi::kGeneral) return kGeneralAStepOut * xiangqi::own_rank(side, square);
  constexpr int kCloseEnough = 3;
  const int distance = std::max(steps_between(square, board.general(opponent(side))), kCloseEnough);
  const bool useful_pawn =
      kind == xiangqi::kPawn && across_river(side, square) && own_rank(side, square) < xiangqi::kRanks - 1;
  return kPullOfGeneral[kind] * (kFarthest / 2 - distance) + (useful_pawn ? kPawnAcrossRiver : 0);
}

}  // namespace

Node::Node(const Board& board, const Pool& possible) : board_(board) {
  const std::array averages{average_worth(possible, xiangqi::kRed), average_worth(possible, xiangqi::kBlack)};
  for (const Square square : xiangqi::kSquares) {
    const Piece piece = board_.at(square);
    if (!piece) continue;
    worths_[board_.id_at(square)] = static_cast<std::int16_t>(
        is_covered(board_, square) ? averages[piece.side()] : kWorths[piece.kind()]);
  }
  count_merits();
}

// The lead stands for all that the board's key leaves out: which pieces are covered, and their worth.
std::uint64_t Node::key() const {
  return board_.key() + 0x9E3779B97F4A7C15 * static_cast<std::uint64_t>(2 * red_lead_ + is_guess_);
}

bool Node::has_many_pieces() const {
  constexpr int kEnough = 1000;
  const xiangqi::PieceId first = first_id(board_.turn(), xiangqi::kGeneral);
  int sum = 0;
  for (xiangqi::PieceId id = first; id < first + xiangqi::kPiecesPerSide; ++id) {
    if (board_.square_of(id) != xiangqi::kNowhere) sum += worths_[id];
  }
  return sum >= kEnough;
}

Node Node::after(Move move) const {
  Node next = *this;
  next.red_lead_ -= merit_on(move.from) + (board_.at(move.to) ? merit_on(move.to) : 0);
  next.board_.play(move);
  if (is_covered(board_, move.from)) {
    next.board_.transform(move.to, xiangqi::kPawn, true);
    next.is_guess_ = true;
  }
  next.red_lead_ += next.merit_on(move.to);
  if (board_.at(move.from).kind() == xiangqi::kGeneral) next.count_merits();
  return next;
}

Node Node::after_pass() const {
  Node next = *this;
  next.board_.pass();
  return next;
}

int Node::merit_on(Square square) const {
  const int merit = worth_on(square) + worth_of_place(board_, square);
  return board_.at(square).side() == xiangqi::kRed ? merit : -merit;
}

void Node::count_merits() {
  red_lead_ = 0;
  for (xiangqi::PieceId id = 0; id < xiangqi::kPieceIdCount; ++id) {
    if (const Square square = board_.square_of(id); square != xiangqi::kNowhere)
      red_lead_ += merit_on(square);
  }
}

}  // namespace qiguan::jieqi
