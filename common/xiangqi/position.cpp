#include "common/xiangqi/position.hpp"

#include <algorithm>
#include <cassert>
#include <string>

#include "common/game/game.hpp"
#include "common/xiangqi/check.hpp"
#include "common/xiangqi/iccs.hpp"

namespace qiguan::xiangqi {
namespace {

struct ZobristKeys {
  std::array<std::array<BySquare<std::uint64_t>, kPieceKindCount>, 2> pieces{};
  std::uint64_t black_to_move = 0;
};

constexpr ZobristKeys kZobrist = [] {
  std::uint64_t state = 0;
  const auto split_mix = [&state] {
    std::uint64_t bits = state += 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
  };
  ZobristKeys keys;
  for (auto& side : keys.pieces) {
    for (auto& kind : side) {
      for (const Square square : kSquares) kind[square] = split_mix();
    }
  }
  keys.black_to_move = split_mix();
  return keys;
}();

std::uint64_t key_of(Piece piece, Square square) {
  return kZobrist.pieces[piece.side()][piece.kind()][square];
}

void check_waiting_side(const Position& position) {
  const Side waiting = opponent(position.turn());
  const Square square = checker(position, waiting);
  if (square == kNowhere) return;
  const PieceKind kind = position.at(square).kind();
  if (kind == kGeneral) {
    throw game::BadPosition("facing_generals", "The generals face each other with nothing between them.");
  }
  throw game::BadPosition("opponent_in_check", std::string(name_of(waiting)) + " is in check from the " +
                                                   std::string(name_of(kind)) + " on " + square_name(square) +
                                                   ", but it is " + std::string(name_of(position.turn())) +
                                                   "'s turn.");
}

}  // namespace

Position::Position(const Setup& setup)
    : quiet_plies_(setup.quiet_plies), plies_(2 * (setup.move_number - 1) + setup.turn), turn_(setup.turn) {
  check_placement(setup);
  squares_.fill(kNowhere);
  for (const Square square : kSquares) {
    const Piece piece = setup.board[square];
    if (!piece) continue;
    PieceId id = first_id(piece.side(), piece.kind());
    while (squares_[id] != kNowhere) ++id;
    put(square, piece, id);
  }
  if (turn_ == kBlack) key_ ^= kZobrist.black_to_move;
  check_waiting_side(*this);
}

Position::Position(const Setup& setup, std::span<const Square> confined)
    : quiet_plies_(setup.quiet_plies), plies_(2 * (setup.move_number - 1) + setup.turn), turn_(setup.turn) {
  squares_.fill(kNowhere);
  std::array<PieceId, 2> last_ids{first_id(kRed, kGeneral), first_id(kBlack, kGeneral)};
  for (const Square square : kSquares) {
    const Piece piece = setup.board[square];
    if (!piece) continue;
    const PieceId id = piece.kind() == kGeneral ? first_id(piece.side(), kGeneral) : ++last_ids[piece.side()];
    put(square, piece, id);
    if (std::ranges::count(confined, square) == 0) roaming_ |= only(id);
  }
  if (turn_ == kBlack) key_ ^= kZobrist.black_to_move;
  check_waiting_side(*this);
}

inline void Position::put(Square square, Piece piece, PieceId id) {
  board_[square] = piece;
  ids_[square] = id;
  squares_[id] = square;
  rank_bits_[rank_of(square)] ^= 1U << file_of(square);
  file_bits_[file_of(square)] ^= 1U << rank_of(square);
  key_ ^= key_of(piece, square);
}

inline void Position::lift(Square square) {
  key_ ^= key_of(board_[square], square);
  rank_bits_[rank_of(square)] ^= 1U << file_of(square);
  file_bits_[file_of(square)] ^= 1U << rank_of(square);
  squares_[ids_[square]] = kNowhere;
  ids_[square] = 0;
  board_[square] = Piece();
}

std::uint64_t Position::key_after(Move move) const {
  const Piece piece = board_[move.from];
  const std::uint64_t captured = board_[move.to] ? key_of(board_[move.to], move.to) : 0;
  return key_ ^ key_of(piece, move.from) ^ key_of(piece, move.to) ^ captured ^ kZobrist.black_to_move;
}

Undo Position::play(Move move) {
  const Piece piece = board_[move.from];
  const PieceId id = ids_[move.from];
  const Undo undo{move, board_[move.to], ids_[move.to], quiet_plies_};
  assert(piece && !undo.captured.belongs_to(piece.side()));
  assert(move.to != general(opponent(piece.side())));
  if (undo.captured) lift(move.to);
  lift(move.from);
  put(move.to, piece, id);
  quiet_plies_ = undo.captured ? 0 : quiet_plies_ + 1;
  ++plies_;
  turn_ = opponent(turn_);
  key_ ^= kZobrist.black_to_move;
  return undo;
}

void Position::pass() {
  turn_ = opponent(turn_);
  key_ ^= kZobrist.black_to_move;
}

void Position::transform(Square square, PieceKind kind, bool roaming) {
  assert(is_free() && kind != kGeneral && board_[square].kind() != kGeneral);
  const Side side = board_[square].side();
  const PieceId id = ids_[square];
  lift(square);
  put(square, Piece(side, kind), id);
  roaming_ = roaming ? roaming_ | only(id) : roaming_ & ~only(id);
}

void Position::take_back(const Undo& undo) {
  const Piece piece = board_[undo.move.to];
  const PieceId id = ids_[undo.move.to];
  assert(piece && !board_[undo.move.from]);
  lift(undo.move.to);
  put(undo.move.from, piece, id);
  if (undo.captured) put(undo.move.to, undo.captured, undo.captured_id);
  quiet_plies_ = undo.quiet_plies;
  --plies_;
  turn_ = opponent(turn_);
  key_ ^= kZobrist.black_to_move;
}

}  // namespace qiguan::xiangqi
