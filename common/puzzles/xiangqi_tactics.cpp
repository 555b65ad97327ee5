#include "common/puzzles/xiangqi_tactics.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "common/xiangqi/check.hpp"
#include "common/xiangqi/geometry.hpp"
#include "common/xiangqi/movegen.hpp"

namespace qiguan::puzzles {
namespace {

using xiangqi::file_of;
using xiangqi::Move;
using xiangqi::rank_of;
using xiangqi::Square;

constexpr int kLongestExchange = 3;

template <typename Test>
bool holds_after(xiangqi::Position& position, Move move, Test test) {
  const xiangqi::Undo undo = position.play(move);
  const bool holds = test();
  position.take_back(undo);
  return holds;
}

bool in_line(Square a, Square b) {
  return file_of(a) == file_of(b) || rank_of(a) == rank_of(b);
}

// Whether a piece there could screen the general from a check: in line with it, or on a horse's leg.
bool may_screen(Square square, Square general) {
  return in_line(square, general) || (std::abs(file_of(square) - file_of(general)) == 1 &&
                                      std::abs(rank_of(square) - rank_of(general)) == 1);
}

bool may_check(Move move, Square general) {
  return in_line(move.to, general) || may_screen(move.from, general) ||
         xiangqi::horse_leg(move.to, general) != xiangqi::kNowhere;
}

// A step of the side's that stays legal after any move that does not check or land on one of its two points.
std::optional<Move> safe_step(const xiangqi::Position& position, xiangqi::Side side) {
  const Square general = position.general(side);
  const xiangqi::PieceId first = first_id(side, xiangqi::kChariot);
  for (xiangqi::PieceId id = first_id(side, xiangqi::kPawn) + full_count(xiangqi::kPawn) - 1; id >= first;
       --id) {
    const Square from = position.square_of(id);
    if (from == xiangqi::kNowhere || may_screen(from, general)) continue;
    const int rank = rank_of(from) + xiangqi::forward(side);
    if (!xiangqi::on_board(file_of(from), rank)) continue;
    const Square to = xiangqi::square_at(file_of(from), rank);
    if (!position.at(to) && !in_line(to, general)) return Move{from, to};
  }
  return std::nullopt;
}

bool survives_captures(xiangqi::Position& position, int surplus, int rounds);

// For the side that leads, after the other's capture.
bool answers_capture(xiangqi::Position& position, int surplus, int rounds) {
  const bool checked = in_check(position);
  if (surplus >= 0 && !checked) return true;
  return std::ranges::any_of(checked ? legal_moves(position) : legal_captures(position), [&](Move move) {
    const int regained = surplus + value_of(position.at(move.to));
    return regained >= 0 &&
           holds_after(position, move, [&] { return survives_captures(position, regained, rounds); });
  });
}

bool survives_captures(xiangqi::Position& position, int surplus, int rounds) {
  return rounds == 0 || std::ranges::all_of(legal_captures(position), [&](Move move) {
           const int left = surplus - value_of(position.at(move.to));
           return holds_after(position, move, [&] { return answers_capture(position, left, rounds - 1); });
         });
}

}  // namespace

int value_of(xiangqi::Piece piece) {
  constexpr std::array<int, xiangqi::kPieceKindCount> kValues = {0, 1, 1, 4, 9, 4, 1};
  return piece ? kValues[piece.kind()] : 0;
}

int material_lead(const xiangqi::Position& position, xiangqi::Side side) {
  int lead = 0;
  for (xiangqi::PieceId id = 0; id < xiangqi::kPieceIdCount; ++id) {
    if (position.square_of(id) == xiangqi::kNowhere) continue;
    const xiangqi::Piece piece = position.at(position.square_of(id));
    lead += piece.side() == side ? value_of(piece) : -value_of(piece);
  }
  return lead;
}

bool is_check(xiangqi::Position& position, Move move) {
  return may_check(move, position.general(opponent(position.turn()))) &&
         holds_after(position, move, [&] { return in_check(position); });
}

std::optional<Move> mating_move(xiangqi::Position& position) {
  const xiangqi::Side defender = opponent(position.turn());
  const Square general = position.general(defender);
  const std::optional<Move> step = safe_step(position, defender);
  for (const Move move : legal_moves(position)) {
    const bool may_stalemate = !step || move.to == step->from || move.to == step->to;
    if (!may_stalemate && !may_check(move, general)) continue;
    const auto mates = [&] { return (may_stalemate || in_check(position)) && legal_moves(position).empty(); };
    if (holds_after(position, move, mates)) return move;
  }
  return std::nullopt;
}

bool holds_lead(xiangqi::Position& position, int lead) {
  const int surplus = material_lead(position, opponent(position.turn())) - lead;
  return surplus >= 0 && survives_captures(position, surplus, kLongestExchange) && !mating_move(position);
}

}  // namespace qiguan::puzzles
