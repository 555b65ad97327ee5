#include "common/gomoku/fen.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>

#include "common/game/game.hpp"
#include "common/game/text.hpp"

namespace qiguan::gomoku {
namespace {

constexpr char letter_of(Colour colour) {
  return colour == kBlack ? 'x' : 'o';
}

std::optional<Colour> colour_lettered(char letter) {
  if (game::to_lower(letter) == letter_of(kBlack)) return kBlack;
  if (game::to_lower(letter) == letter_of(kWhite)) return kWhite;
  return std::nullopt;
}

void parse_row(std::string_view text, int row, Board& board) {
  const auto refuse = [row](const std::string& cause) {
    return game::BadPosition("bad_board",
                             "Row " + std::to_string(row + 1) + " of the position " + cause + ".");
  };
  int column = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::optional<Colour> colour = colour_lettered(text[i]);
    int width = 1;
    if (text[i] >= '1' && text[i] <= '9') {
      width = text[i] - '0';
      if (i + 1 < text.size() && game::is_digit(text[i + 1])) width = 10 * width + text[++i] - '0';
    } else if (!colour) {
      throw refuse("holds " + game::describe_character(text[i]) + ", which is no stone or count");
    }
    if (column + width > kSize) throw refuse("has more than 15 points");
    if (colour) board.place({column, row}, *colour);
    column += width;
  }
  if (column < kSize) throw refuse("has only " + std::to_string(column) + " of its 15 points");
}

}  // namespace

Position parse_fen(std::string_view text) {
  std::string_view rows = game::take_field(text);
  const auto row_count = rows.empty() ? 0 : std::ranges::count(rows, '/') + 1;
  if (row_count != kSize) {
    throw game::BadPosition("bad_board", "A gomoku position has 15 rows separated by '/', but this has " +
                                             std::to_string(row_count) + ".");
  }
  Position position;
  for (int row = kSize - 1; row >= 0; --row) {
    const std::string_view first = rows.substr(0, rows.find('/'));
    parse_row(first, row, position.board);
    rows.remove_prefix(std::min(first.size() + 1, rows.size()));
  }

  const std::string_view side = game::take_field(text);
  const std::optional<Colour> turn = side.size() == 1 ? colour_lettered(side[0]) : std::nullopt;
  if (!turn) {
    throw game::BadPosition("bad_side",
                            "The side to move must follow the rows: 'x' for Black or 'o' for White.");
  }
  position.turn = *turn;
  if (!game::take_field(text).empty()) {
    throw game::BadPosition("extra_text", "The position goes on after the side to move.");
  }
  return position;
}

std::string to_fen(const Position& position) {
  std::string fen;
  fen.reserve(128);
  int gap = 0;
  const auto add = [&](char next) {
    if (gap >= 10) fen += '1';
    if (gap > 0) fen += static_cast<char>('0' + gap % 10);
    gap = 0;
    fen += next;
  };
  for (int row = kSize - 1; row >= 0; --row) {
    for (int column = 0; column < kSize; ++column) {
      if (const std::optional<Colour> stone = position.board.at({column, row})) {
        add(letter_of(*stone));
      } else {
        ++gap;
      }
    }
    add(row > 0 ? '/' : ' ');
  }
  add(letter_of(position.turn));
  return fen;
}

}  // namespace qiguan::gomoku
