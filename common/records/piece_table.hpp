#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace qiguan::records {

// Files from Red's left and ranks from Red's side, as in ICCS.
struct TableSquare {
  int file = 0;
  int rank = 0;

  bool on_board() const { return file >= 0 && file < 9 && rank >= 0 && rank < 10; }
  std::string name() const { return {static_cast<char>('a' + file), static_cast<char>('0' + rank)}; }
};

// How DhtmlXQ and XQF give a position: a square for each piece of RNBAKABNRCCPPPPP, for Red and then for
// Black.
using PieceTable = std::array<std::optional<TableSquare>, 32>;

// The first field of a FEN. Needs squares on the board. Throws RecordError if two pieces share one.
std::string board_of(const PieceTable& table);
// Needs a possible position, as xiangqi::to_fen writes it.
PieceTable table_of(std::string_view fen);

}  // namespace qiguan::records
