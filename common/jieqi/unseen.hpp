#pragma once

#include <array>
#include <numeric>
#include <string_view>

#include "common/game/game.hpp"
#include "common/game/text.hpp"
#include "common/xiangqi/piece.hpp"

namespace qiguan::jieqi {

using xiangqi::Piece;
using xiangqi::PieceKind;
using xiangqi::Side;

// What a covered piece may be, in the order of the FEN.
inline constexpr std::array kCoveredKinds{xiangqi::kChariot, xiangqi::kAdvisor, xiangqi::kCannon,
                                          xiangqi::kPawn,    xiangqi::kHorse,   xiangqi::kElephant};

constexpr char letter_of(Piece piece) {
  return std::string_view(piece.side() == xiangqi::kRed ? "KABNRCP" : "kabnrcp")[piece.kind()];
}

// Takes any byte. No piece unless it is the FEN letter of one that may be covered.
constexpr Piece piece_lettered(char letter) {
  for (const PieceKind kind : kCoveredKinds) {
    const Piece piece(game::is_upper(letter) ? xiangqi::kRed : xiangqi::kBlack, kind);
    if (letter_of(piece) == letter) return piece;
  }
  return {};
}

// So many of each piece.
class Pool {
 public:
  int& operator[](Piece piece) { return counts_[piece.side()][piece.kind()]; }
  int operator[](Piece piece) const { return counts_[piece.side()][piece.kind()]; }
  int total(Side side) const { return std::accumulate(counts_[side].begin(), counts_[side].end(), 0); }

 private:
  std::array<std::array<int, xiangqi::kPieceKindCount>, 2> counts_{};
};

// The pieces that have not been turned over.
struct Unseen {
  explicit Unseen(const Pool& pool) : by_all(pool), possible(pool) {}

  Pool by_all;    // as the FEN has them: it loses only those that were revealed by moving
  Pool possible;  // without those known to be captured; a covered piece is one of these

  void remove(const game::Uncovered& uncovered) { change(uncovered, -1); }
  void put_back(const game::Uncovered& uncovered) { change(uncovered, +1); }

 private:
  void change(const game::Uncovered& uncovered, int by) {
    if (const Piece revealed = piece_lettered(uncovered.revealed)) {
      by_all[revealed] += by;
      possible[revealed] += by;
    }
    if (const Piece captured = piece_lettered(uncovered.captured)) possible[captured] += by;
  }
};

}  // namespace qiguan::jieqi
