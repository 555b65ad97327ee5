#include "common/xiangqi/check.hpp"

#include <bit>
#include <cstdlib>
#include <optional>

#include "common/xiangqi/geometry.hpp"

namespace qiguan::xiangqi {
namespace {

constexpr Move kNoChange{kNowhere, kNowhere};
constexpr PieceSet kEveryPiece = ~PieceSet{0};

// The rank and the file through a general's point, as they would be after a move.
class Cross {
 public:
  Cross(const Position& position, Square centre, Move change)
      : file_(file_of(centre)),
        rank_(rank_of(centre)),
        file_bits_(position.file_bits(file_)),
        rank_bits_(position.rank_bits(rank_)) {
    if (file_of(change.from) == file_) file_bits_ &= ~(1U << rank_of(change.from));
    if (rank_of(change.from) == rank_) rank_bits_ &= ~(1U << file_of(change.from));
    if (file_of(change.to) == file_) file_bits_ |= 1U << rank_of(change.to);
    if (rank_of(change.to) == rank_) rank_bits_ |= 1U << file_of(change.to);
  }

  // The occupied points between the centre and another square; nothing if that is on neither line.
  std::optional<unsigned> screens(Square square) const {
    if (file_of(square) == file_) return file_bits_ & bits_between(rank_, rank_of(square));
    if (rank_of(square) == rank_) return rank_bits_ & bits_between(file_, file_of(square));
    return std::nullopt;
  }

  // Where the lowest of the screens towards `square` stands.
  Square first_screen(Square square, unsigned screens) const {
    const int place = std::countr_zero(screens);
    return file_of(square) == file_ ? square_at(file_, place) : square_at(place, rank_);
  }

 private:
  int file_;
  int rank_;
  unsigned file_bits_;
  unsigned rank_bits_;
};

// In the palace a general always has points ahead and on both sides.
inline Square checking_pawn(const Position& position, Side side, Square general, Square captured) {
  const Piece pawn(opponent(side), kPawn);
  const auto checks = [&](int square) { return position.at(square) == pawn && square != captured; };
  const int ahead = general + forward(side) * kRankStep;
  if (checks(ahead)) return ahead;
  if (checks(general - 1)) return general - 1;
  return checks(general + 1) ? general + 1 : kNowhere;
}

// The point that must be empty for a horse, elephant or advisor to reach `to`, which for an advisor is `to`
// itself; kNowhere if the piece has no such step.
Square passage(PieceKind kind, Square from, Square to) {
  if (kind == kHorse) return horse_leg(from, to);
  const int reach = kind == kElephant ? 2 : 1;
  if (std::abs(file_of(to) - file_of(from)) != reach || std::abs(rank_of(to) - rank_of(from)) != reach)
    return kNowhere;
  return kind == kElephant ? elephant_eye(from, to) : to;
}

constexpr bool steps_aslant(PieceKind kind) {
  return kind == kAdvisor || kind == kElephant || kind == kHorse;
}

// A confined advisor or elephant is never near the other palace, so all count as roaming.
Square free_checker_of(const Position& position, Side side, Square general, Move change) {
  const Cross cross(position, general, change);
  const PieceId first = first_id(opponent(side), kGeneral);
  for (PieceId id = first; id < first + kPiecesPerSide; ++id) {
    const Square square = position.square_of(id);
    if (square == kNowhere || square == change.to) continue;
    const PieceKind kind = position.at(square).kind();
    if (steps_aslant(kind)) {
      const Square over = passage(kind, square, general);
      if (over == kNowhere) continue;
      if (over == general || over == change.from || (over != change.to && !position.at(over))) return square;
    } else if (const std::optional<unsigned> screens = cross.screens(square); screens && kind != kPawn) {
      if (kind == kCannon ? exactly_one(*screens) : *screens == 0) return square;
    }
  }
  return checking_pawn(position, side, general, change.to);
}

inline Square checker_of(const Position& position, Side side, Square general, Move change) {
  if (position.is_free()) return free_checker_of(position, side, general, change);
  const Side enemy = opponent(side);
  const Cross cross(position, general, change);
  if (cross.screens(position.general(enemy)) == 0U) return position.general(enemy);
  for (int i = 0; i < 2; ++i) {
    const Square chariot = position.square_of(first_id(enemy, kChariot) + i);
    if (cross.screens(chariot) == 0U && chariot != change.to) return chariot;

    const Square cannon = position.square_of(first_id(enemy, kCannon) + i);
    if (exactly_one(cross.screens(cannon).value_or(0)) && cannon != change.to) return cannon;

    const Square horse = position.square_of(first_id(enemy, kHorse) + i);
    const Square leg = horse_leg(horse, general);
    if (leg == kNowhere || horse == change.to || leg == change.to) continue;
    if (leg == change.from || !position.at(leg)) return horse;
  }
  return checking_pawn(position, side, general, change.to);
}

}  // namespace

Square checker(const Position& position, Side side) {
  return checker_of(position, side, position.general(side), kNoChange);
}

Square checker_after(const Position& position, Move move) {
  const Piece piece = position.at(move.from);
  const Square general = piece.kind() == kGeneral ? move.to : position.general(piece.side());
  return checker_of(position, piece.side(), general, move);
}

PieceSet pieces_needing_care(const Position& position) {
  const Side side = position.turn();
  const Side enemy = opponent(side);
  const Square general = position.general(side);
  const Cross cross(position, general, kNoChange);

  // A piece that checks over `needed` screens pins them when there is one more. With no more than it needs,
  // it checks already, or it is a cannon for which any move might supply the screen.
  const auto pinned_by = [&](Square square, int needed) -> PieceSet {
    const std::optional<unsigned> screens = cross.screens(square);
    if (!screens) return 0;
    PieceSet pinned = 0;
    unsigned rest = *screens;
    for (int i = 0; i <= needed; ++i, rest = without_lowest(rest)) {
      if (rest == 0) return kEveryPiece;
      pinned |= only(position.id_at(cross.first_screen(square, rest)));
    }
    return rest == 0 ? pinned : 0;
  };

  // A piece that steps aslant pins what blocks it, and else checks.
  const auto pinned_on = [&](Square over) -> PieceSet {
    if (over == kNowhere) return 0;
    return over != general && position.at(over) ? only(position.id_at(over)) : kEveryPiece;
  };

  PieceSet pieces = only(first_id(side, kGeneral)) | pinned_by(position.general(enemy), 0);
  if (position.is_free()) {
    for (int i = 1; i < kPiecesPerSide; ++i) {
      const Square square = position.square_of(first_id(enemy, kGeneral) + i);
      if (square == kNowhere) continue;
      const PieceKind kind = position.at(square).kind();
      if (steps_aslant(kind)) pieces |= pinned_on(passage(kind, square, general));
      if (kind == kChariot || kind == kCannon) pieces |= pinned_by(square, kind == kCannon ? 1 : 0);
    }
  } else {
    for (int i = 0; i < 2; ++i) {
      pieces |= pinned_by(position.square_of(first_id(enemy, kChariot) + i), 0);
      pieces |= pinned_by(position.square_of(first_id(enemy, kCannon) + i), 1);
      pieces |= pinned_on(horse_leg(position.square_of(first_id(enemy, kHorse) + i), general));
    }
  }
  return checking_pawn(position, side, general, kNowhere) == kNowhere ? pieces : kEveryPiece;
}

}  // namespace qiguan::xiangqi
