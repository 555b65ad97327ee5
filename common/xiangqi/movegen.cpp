#include "common/xiangqi/movegen.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "common/xiangqi/check.hpp"
#include "common/xiangqi/geometry.hpp"

namespace qiguan::xiangqi {
namespace {

// Where a piece that does not slide could go from one point of an empty board.
struct Steps {
  struct Step {
    Square to = 0;
    Square over = 0;  // a horse's leg or an elephant's eye
  };
  std::array<Step, 8> steps{};
  std::uint8_t count = 0;

  constexpr const Step* begin() const { return steps.data(); }
  constexpr const Step* end() const { return steps.data() + count; }
};

constexpr bool is_step(Side side, PieceKind kind, bool roams, Square from, int files, int ranks) {
  const Square to = square_at(file_of(from) + files, rank_of(from) + ranks);
  const int squared_length = files * files + ranks * ranks;
  switch (kind) {
    case kGeneral:
      return squared_length == 1 && in_palace(side, to);
    case kAdvisor:
      return squared_length == 2 && (roams || in_palace(side, to));
    case kElephant:
      return squared_length == 8 && (roams || !across_river(side, to));
    case kHorse:
      return squared_length == 5;
    default:
      return squared_length == 1 && (ranks == forward(side) || (ranks == 0 && across_river(side, from)));
  }
}

constexpr BySquare<Steps> step_table(Side side, PieceKind kind, bool roams) {
  BySquare<Steps> table{};
  for (const Square from : kSquares) {
    const int file = file_of(from);
    const int rank = rank_of(from);
    for (int ranks = -2; ranks <= 2; ++ranks) {
      for (int files = -2; files <= 2; ++files) {
        if (!on_board(file + files, rank + ranks) || !is_step(side, kind, roams, from, files, ranks))
          continue;
        table[from].steps[table[from].count++] = {square_at(file + files, rank + ranks),
                                                  square_at(file + files / 2, rank + ranks / 2)};
      }
    }
  }
  return table;
}

template <Side side, PieceKind kind, bool roams>
constexpr BySquare<Steps> kSteps = step_table(side, kind, roams);

enum Wanted : std::uint8_t { kEveryMove, kCaptures };

// Each move is written first and kept by advancing `out`, which spares a branch that is hard to predict.
template <Side side, Wanted wanted, PieceKind kind, bool roams>
Move* add_steps(const Position& position, Square from, Move* out) {
  for (const auto [to, over] : kSteps<side, kind, roams>[from]) {
    *out = {from, to};
    const Piece target = position.at(to);
    bool open = wanted == kCaptures ? target.belongs_to(opponent(side)) : !target.belongs_to(side);
    if constexpr (kind == kHorse || kind == kElephant) open &= !position.at(over);
    out += open;
  }
  return out;
}

// The moves along one rank or file, on which the piece stands at `place` and `occupied` has a bit a piece.
template <Side side, Wanted wanted, PieceKind kind, int stride, int length>
Move* add_slides(const Position& position, Square from, int place, unsigned occupied, Move* out) {
  const int origin = from - place * stride;
  const auto move_to = [&](int target) { return Move{from, static_cast<Square>(origin + target * stride)}; };
  const auto add_capture = [&](int target) {
    *out = move_to(target);
    out += position.at(out->to).belongs_to(opponent(side));
  };
  const auto highest = [](unsigned bits) { return static_cast<int>(std::bit_width(bits)) - 1; };

  unsigned below = occupied & ((1U << place) - 1);
  unsigned above = occupied & ~((2U << place) - 1);
  const int low_stop = highest(below);
  const int high_stop = std::countr_zero(above | 1U << length);
  if constexpr (wanted == kEveryMove) {
    for (int target = place - 1; target > low_stop; --target) *out++ = move_to(target);
    for (int target = place + 1; target < high_stop; ++target) *out++ = move_to(target);
  }

  if constexpr (kind == kCannon) {
    if (below != 0) below ^= 1U << low_stop;
    above = without_lowest(above);
  }
  if (below != 0) add_capture(highest(below));
  if (above != 0) add_capture(std::countr_zero(above));
  return out;
}

// Those of one piece, as if its general were in no danger.
template <Side side, Wanted wanted, PieceKind kind, bool roams = false>
Move* add_piece_moves(const Position& position, Square from, Move* out) {
  if constexpr (kind == kChariot || kind == kCannon) {
    const int file = file_of(from);
    const int rank = rank_of(from);
    out = add_slides<side, wanted, kind, 1, kFiles>(position, from, file, position.rank_bits(rank), out);
    return add_slides<side, wanted, kind, kRankStep, kRanks>(position, from, rank, position.file_bits(file),
                                                             out);
  } else {
    return add_steps<side, wanted, kind, roams>(position, from, out);
  }
}

Move* keep_safe(const Position& position, Move* first, Move* last) {
  return std::remove_if(first, last, [&](Move move) { return checker_after(position, move) != kNowhere; });
}

template <Side side, Wanted wanted, PieceKind kind>
Move* add_moves(const Position& position, PieceSet needing_care, Move* out) {
  constexpr PieceId kFirst = first_id(side, kind);
  for (PieceId id = kFirst; id < kFirst + full_count(kind); ++id) {
    const Square from = position.square_of(id);
    if (from == kNowhere) continue;
    Move* const first = out;
    out = add_piece_moves<side, wanted, kind>(position, from, out);
    if ((needing_care & only(id)) != 0) out = keep_safe(position, first, out);
  }
  return out;
}

template <Side side, Wanted wanted>
Move* add_free_moves(const Position& position, PieceSet needing_care, Move* out) {
  // By kind, for a confined piece and for one that roams.
  using Add = Move* (*)(const Position&, Square, Move*);
  static constexpr std::array<std::array<Add, 2>, kPieceKindCount> kAdders{{
      {add_piece_moves<side, wanted, kGeneral>, add_piece_moves<side, wanted, kGeneral>},
      {add_piece_moves<side, wanted, kAdvisor>, add_piece_moves<side, wanted, kAdvisor, true>},
      {add_piece_moves<side, wanted, kElephant>, add_piece_moves<side, wanted, kElephant, true>},
      {add_piece_moves<side, wanted, kHorse>, add_piece_moves<side, wanted, kHorse>},
      {add_piece_moves<side, wanted, kChariot>, add_piece_moves<side, wanted, kChariot>},
      {add_piece_moves<side, wanted, kCannon>, add_piece_moves<side, wanted, kCannon>},
      {add_piece_moves<side, wanted, kPawn>, add_piece_moves<side, wanted, kPawn>},
  }};
  constexpr PieceId kFirst = first_id(side, kGeneral);
  for (PieceId id = kFirst; id < kFirst + kPiecesPerSide; ++id) {
    const Square from = position.square_of(id);
    if (from == kNowhere) continue;
    Move* const first = out;
    out = kAdders[position.at(from).kind()][position.roams(from)](position, from, out);
    if ((needing_care & only(id)) != 0) out = keep_safe(position, first, out);
  }
  return out;
}

template <Side side, Wanted wanted>
Move* add_all_moves(const Position& position, Move* out) {
  const PieceSet needing_care = pieces_needing_care(position);
  if (position.is_free()) return add_free_moves<side, wanted>(position, needing_care, out);
  out = add_moves<side, wanted, kChariot>(position, needing_care, out);
  out = add_moves<side, wanted, kCannon>(position, needing_care, out);
  out = add_moves<side, wanted, kHorse>(position, needing_care, out);
  out = add_moves<side, wanted, kPawn>(position, needing_care, out);
  out = add_moves<side, wanted, kElephant>(position, needing_care, out);
  out = add_moves<side, wanted, kAdvisor>(position, needing_care, out);
  return add_moves<side, wanted, kGeneral>(position, needing_care, out);
}

template <Wanted wanted>
MoveList list_moves(const Position& position) {
  MoveList moves;
  moves.end_at(position.turn() == kRed ? add_all_moves<kRed, wanted>(position, moves.begin())
                                       : add_all_moves<kBlack, wanted>(position, moves.begin()));
  return moves;
}

}  // namespace

MoveList legal_moves(const Position& position) {
  return list_moves<kEveryMove>(position);
}

MoveList legal_captures(const Position& position) {
  return list_moves<kCaptures>(position);
}

}  // namespace qiguan::xiangqi
