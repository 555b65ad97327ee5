#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/xiangqi/move.hpp"

namespace qiguan::xiangqi {

inline std::string square_name(Square square) {
  return {static_cast<char>('a' + file_of(square)), static_cast<char>('0' + rank_of(square))};
}

inline std::string to_iccs(Move move) {
  return {static_cast<char>('a' + file_of(move.from)), static_cast<char>('0' + rank_of(move.from)),
          static_cast<char>('a' + file_of(move.to)), static_cast<char>('0' + rank_of(move.to))};
}

constexpr std::optional<Square> parse_square(char file, char rank) {
  if (!on_board(file - 'a', rank - '0')) return std::nullopt;
  return square_at(file - 'a', rank - '0');
}

// Only the strict form, `h2e2`, legal or not. read_move takes what people type.
constexpr std::optional<Move> parse_iccs(std::string_view text) {
  if (text.size() != 4) return std::nullopt;
  const std::optional<Square> from = parse_square(text[0], text[1]);
  const std::optional<Square> to = parse_square(text[2], text[3]);
  if (!from || !to) return std::nullopt;
  return Move{*from, *to};
}

}  // namespace qiguan::xiangqi
