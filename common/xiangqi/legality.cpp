#include "common/xiangqi/legality.hpp"

#include <array>
#include <string>
#include <string_view>

#include "common/xiangqi/check.hpp"
#include "common/xiangqi/geometry.hpp"
#include "common/xiangqi/iccs.hpp"

namespace qiguan::xiangqi {
namespace {

Fault slide_fault(const Position& position, Move move, PieceKind kind) {
  const int file = file_of(move.from);
  const int rank = rank_of(move.from);
  const bool along_file = file == file_of(move.to);
  if (along_file == (rank == rank_of(move.to))) return Fault::wrong_shape;
  const unsigned screens = along_file ? position.file_bits(file) & bits_between(rank, rank_of(move.to))
                                      : position.rank_bits(rank) & bits_between(file, file_of(move.to));
  if (kind == kCannon && position.at(move.to)) {
    if (position.at(move.to).side() == position.at(move.from).side()) return Fault::own_piece;
    return exactly_one(screens) ? Fault::none : Fault::cannon_screen;
  }
  return screens == 0 ? Fault::none : Fault::path_blocked;
}

Fault movement_fault(const Position& position, Move move) {
  const Piece piece = position.at(move.from);
  const Side side = piece.side();
  const int files = file_of(move.to) - file_of(move.from);
  const int ranks = rank_of(move.to) - rank_of(move.from);
  const int squared_length = files * files + ranks * ranks;
  switch (piece.kind()) {
    case kGeneral:
    case kAdvisor:
      if (squared_length != (piece.kind() == kGeneral ? 1 : 2)) return Fault::wrong_shape;
      if (piece.kind() == kAdvisor && position.roams(move.from)) return Fault::none;
      return in_palace(side, move.to) ? Fault::none : Fault::palace;
    case kElephant:
      if (squared_length != 8) return Fault::wrong_shape;
      if (across_river(side, move.to) && !position.roams(move.from)) return Fault::river;
      return position.at(elephant_eye(move.from, move.to)) ? Fault::elephant_eye : Fault::none;
    case kHorse:
      if (squared_length != 5) return Fault::wrong_shape;
      return position.at(horse_leg(move.from, move.to)) ? Fault::horse_leg : Fault::none;
    case kPawn:
      if (squared_length != 1) return Fault::wrong_shape;
      if (ranks == forward(side)) return Fault::none;
      return ranks == 0 && across_river(side, move.from) ? Fault::none : Fault::pawn_direction;
    default:
      return slide_fault(position, move, piece.kind());
  }
}

Fault fault_for_owner(const Position& position, Move move) {
  if (const Fault fault = movement_fault(position, move); fault != Fault::none) return fault;
  if (position.at(move.to).belongs_to(position.at(move.from).side())) return Fault::own_piece;
  const Square attacker = checker_after(position, move);
  if (attacker == kNowhere) return Fault::none;
  return position.at(attacker).kind() == kGeneral ? Fault::facing_generals : Fault::self_check;
}

constexpr std::array<std::string_view, kPieceKindCount> kWaysOfMoving = {
    "A general moves one point along a rank or file.",
    "An advisor moves one point diagonally.",
    "An elephant moves two points diagonally.",
    "A horse moves one point straight and then one diagonally outward.",
    "A chariot moves along a rank or file.",
    "A cannon moves along a rank or file.",
    "A pawn moves one point forward, or sideways once across the river."};

// An objection whose message names a point between `before` and `after`.
game::Objection about(const char* detail, const std::string& before, Square square, const char* after = ".") {
  return {detail, before + square_name(square) + after, {square_name(square)}};
}

}  // namespace

Fault fault_of(const Position& position, Move move) {
  const Piece piece = position.at(move.from);
  if (!piece) return Fault::no_piece;
  return piece.side() == position.turn() ? fault_for_owner(position, move) : Fault::not_your_piece;
}

bool is_legal_for_owner(const Position& position, Move move) {
  return fault_for_owner(position, move) == Fault::none;
}

std::optional<game::Objection> objection_to(const Position& position, Move move) {
  const auto kind_on = [&](Square square) { return std::string(name_of(position.at(square).kind())); };
  const auto mover = [&] { return std::string(name_of(position.turn())); };
  switch (fault_of(position, move)) {
    case Fault::none:
      break;
    case Fault::no_piece:
      return about("no_piece", "There is no piece on ", move.from);
    case Fault::not_your_piece:
      return about("not_your_piece", mover() + " is to move, and the " + kind_on(move.from) + " on ",
                   move.from, " is the opponent's.");
    case Fault::wrong_shape:
      return game::Objection{"wrong_shape", std::string(kWaysOfMoving[position.at(move.from).kind()])};
    case Fault::palace:
      return game::Objection{"palace", "The " + kind_on(move.from) + " may not leave the palace."};
    case Fault::river:
      return game::Objection{"river", "An elephant may not cross the river."};
    case Fault::pawn_direction:
      return game::Objection{"pawn_direction",
                             "A pawn never moves back, and moves sideways only once across the river."};
    case Fault::path_blocked:
      return game::Objection{"path_blocked", "A piece stands in the " + kind_on(move.from) + "'s way."};
    case Fault::horse_leg:
      return about("horse_leg", "The horse's leg is blocked on ", horse_leg(move.from, move.to));
    case Fault::elephant_eye:
      return about("elephant_eye", "The elephant's eye is blocked on ", elephant_eye(move.from, move.to));
    case Fault::cannon_screen:
      return game::Objection{"cannon_screen", "A cannon captures by jumping exactly one piece."};
    case Fault::own_piece:
      return about("own_piece", mover() + "'s own " + kind_on(move.to) + " stands on ", move.to);
    case Fault::facing_generals:
      return about("facing_generals", "The general would face the opponent's on ",
                   checker_after(position, move));
    case Fault::self_check: {
      const Square attacker = checker_after(position, move);
      return about("self_check",
                   "The move leaves the general in check from the " + kind_on(attacker) + " on ", attacker);
    }
  }
  return std::nullopt;
}

}  // namespace qiguan::xiangqi
