#include "common/xiangqi/setup.hpp"

#include <array>
#include <string>

#include "common/game/game.hpp"
#include "common/xiangqi/iccs.hpp"

namespace qiguan::xiangqi {
namespace {

bool can_stand_on(Piece piece, Square square) {
  const int file = file_of(square);
  const int rank = own_rank(piece.side(), square);
  const bool at_home = !across_river(piece.side(), square);
  switch (piece.kind()) {
    case kGeneral:
      return in_palace(piece.side(), square);
    case kAdvisor:
      return in_palace(piece.side(), square) && (file + rank) % 2 == 1;
    case kElephant:
      return at_home && rank % 2 == 0 && (file + rank) % 4 == 2;
    case kPawn:
      return !at_home || (rank >= 3 && file % 2 == 0);
    default:
      return true;
  }
}

void check_counts(const Setup& setup, Side side) {
  std::array<int, kPieceKindCount> counts{};
  for (const Square square : kSquares) {
    if (setup.board[square].belongs_to(side)) ++counts[setup.board[square].kind()];
  }
  const std::string owner(name_of(side));
  if (counts[kGeneral] == 0) throw game::BadPosition("general_missing", owner + " has no general.");
  for (int index = 0; index < kPieceKindCount; ++index) {
    const auto kind = static_cast<PieceKind>(index);
    if (counts[kind] <= full_count(kind)) continue;
    throw game::BadPosition("too_many_pieces", owner + " has " + std::to_string(counts[kind]) + " " +
                                                   std::string(name_of(kind)) + "s; a side has at most " +
                                                   std::to_string(full_count(kind)) + ".");
  }
}

[[noreturn]] void refuse_point(Piece piece, Square square, const std::string& cause) {
  const std::string kind(name_of(piece.kind()));
  throw game::BadPosition(kind + "_misplaced", std::string(name_of(piece.side())) + "'s " + kind + " on " +
                                                   square_name(square) + " " + cause + ".");
}

}  // namespace

void check_placement(const Setup& setup) {
  check_counts(setup, kRed);
  check_counts(setup, kBlack);
  for (const Square square : kSquares) {
    const Piece piece = setup.board[square];
    if (!piece) continue;
    if (!can_stand_on(piece, square)) {
      refuse_point(
          piece, square,
          piece.kind() == kGeneral ? "is outside the palace" : "stands on a point that it cannot reach");
    }
    if (piece.kind() == kPawn && own_rank(piece.side(), square) == 3 &&
        setup.board[square + forward(piece.side()) * kRankStep] == piece) {
      refuse_point(piece, square, "shares its file with another that has not crossed the river");
    }
  }
}

}  // namespace qiguan::xiangqi
