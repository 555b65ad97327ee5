#include "common/records/piece_table.hpp"

#include <cstddef>
#include <ranges>

#include "common/records/record_error.hpp"
#include "common/text/strings.hpp"

namespace qiguan::records {
namespace {

constexpr std::string_view kTableOrder = "RNBAKABNRCCPPPPPrnbakabnrccppppp";

}  // namespace

std::string board_of(const PieceTable& table) {
  std::array<std::array<char, 9>, 10> ranks{};
  for (std::size_t index = 0; index < table.size(); ++index) {
    if (!table[index]) continue;
    char& piece = ranks.at(table[index]->rank).at(table[index]->file);
    if (piece != 0)
      throw RecordError("the start position has two pieces on " + table[index]->name(), Fault::bad_position);
    piece = kTableOrder[index];
  }
  std::string board;
  for (const auto& rank : std::views::reverse(ranks)) {
    if (!board.empty()) board += '/';
    for (const char piece : rank) {
      if (piece != 0) {
        board += piece;
      } else if (!board.empty() && text::is_digit(board.back())) {
        ++board.back();
      } else {
        board += '1';
      }
    }
  }
  return board;
}

PieceTable table_of(std::string_view fen) {
  PieceTable table;
  TableSquare square{0, 9};
  for (const char symbol : fen.substr(0, fen.find(' '))) {
    if (symbol == '/') {
      square = {0, square.rank - 1};
    } else if (text::is_digit(symbol)) {
      square.file += symbol - '0';
    } else {
      std::size_t index = kTableOrder.find(symbol);
      while (table.at(index)) index = kTableOrder.find(symbol, index + 1);
      table[index] = square;
      ++square.file;
    }
  }
  return table;
}

}  // namespace qiguan::records
