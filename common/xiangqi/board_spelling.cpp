#include "common/xiangqi/board_spelling.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include "common/game/text.hpp"
#include "common/xiangqi/glyph.hpp"
#include "common/xiangqi/piece.hpp"
#include "common/xiangqi/square.hpp"

namespace qiguan::xiangqi {
namespace {

constexpr std::ptrdiff_t kFewestSoundRows = 5;  // of a board that is damaged
constexpr std::size_t kMostRows = 64;           // a link's path comes before them

// The characters up to the next that no row can hold.
std::string_view leading_row(std::string_view text) {
  std::size_t size = 0;
  for (Glyph glyph = first_glyph(text);; glyph = first_glyph(text.substr(size))) {
    const bool fits = glyph.chinese ? kind_lettered(glyph.code).has_value()
                                    : game::is_digit(glyph.code) || (glyph.code >= 'a' && glyph.code <= 'z');
    if (!fits) return text.substr(0, size);
    size += glyph.length;
  }
}

// A label may touch the board: 让单马rnbakabnr, FENrnbakabnr.
std::string_view without_label(std::string_view row) {
  if (row.size() > 3 && (row.starts_with("FEN") || row.starts_with("fen"))) row.remove_prefix(3);
  if (std::ranges::none_of(row, [](char c) { return kind_lettered(game::to_lower(c)).has_value(); }))
    return row;
  while (first_glyph(row).chinese) row.remove_prefix(first_glyph(row).length);
  std::size_t size = 0;
  while (size < row.size() && !first_glyph(row.substr(size)).chinese)
    size += first_glyph(row.substr(size)).length;
  return row.substr(0, size);
}

// The size of a slash with the blanks around it, or 0. JSON may escape it.
std::size_t slash_size(std::string_view text) {
  const std::size_t at = std::min(text.substr(0, 8).find_first_not_of(" \t\r\n\\"), text.size());
  const Glyph slash = first_glyph(text.substr(at));
  if (slash.code != '/') return 0;
  return std::min(text.find_first_not_of(game::kBlanks, at + slash.length), text.size());
}

bool is_sound(std::string_view row) {
  int points = 0;
  for (Glyph glyph; !row.empty() && points <= kFiles; row.remove_prefix(glyph.length)) {
    glyph = first_glyph(row);
    const bool gap = glyph.code >= '1' && glyph.code <= '9';
    if (!gap && !kind_lettered(glyph.code)) return false;
    points += gap ? glyph.code - '0' : 1;
  }
  return points == kFiles;
}

struct Named {
  std::string_view name;
  std::size_t index;  // of its letter in the rows
  PieceKind kind;
  std::optional<Side> home;  // the side that has such a piece on this point at the start
};

std::optional<Side> home_side(PieceKind kind, int row, int file) {
  const int from_edge = std::min(file, kFiles - 1 - file);
  const int from_back = std::min(row, kRanks - 1 - row);
  const bool home = (kind == kChariot && from_edge == 0 && from_back == 0) ||
                    (kind == kHorse && from_edge == 1 && from_back == 0) ||
                    (kind == kCannon && from_edge == 1 && from_back == 2);
  return home ? std::optional(row < kRanks / 2 ? kBlack : kRed) : std::nullopt;
}

bool is_among(std::string_view names, const Named& piece) {
  return names.find(piece.name) != std::string_view::npos;
}

// Writers differ on whose 車, 馬 and 炮 are. Pieces that still stand at home tell, and else custom does.
void colour_red_pieces(const std::vector<Named>& pieces, std::string& rows) {
  const bool marked =
      std::ranges::any_of(pieces, [](const Named& each) { return is_among("俥傌伡㐷", each); });
  const auto custom = [&](const Named& piece) {
    return is_among("帅帥仕相兵炮俥傌伡㐷", piece) || (!marked && is_among("車馬", piece)) ? kRed : kBlack;
  };
  for (const Named& piece : pieces) {
    int votes = 0;  // for the custom
    bool shared_name = false;
    for (const Named& other : pieces) {
      if (!other.home || (other.kind == kCannon) != (piece.kind == kCannon)) continue;
      votes += other.home == custom(other) ? 1 : -1;
      shared_name |= piece.home && other.name == piece.name && other.home != piece.home;
    }
    Side side = custom(piece);
    if (shared_name) {
      side = *piece.home;
    } else if (votes < -1 && is_among("车車马馬炮砲", piece)) {
      side = opponent(side);
    }
    if (side == kRed) rows[piece.index] = static_cast<char>(rows[piece.index] - 'a' + 'A');
  }
}

std::string in_ascii(std::span<const std::string_view> rows) {
  std::string ascii;
  std::vector<Named> pieces;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    if (index > 0) ascii += '/';
    int file = 0;
    for (std::string_view row = rows[index]; !row.empty() && file <= 2 * kFiles;) {
      const Glyph glyph = first_glyph(row);
      const std::string_view name = row.substr(0, glyph.length);
      if (glyph.chinese) {
        const PieceKind kind = *kind_lettered(glyph.code);
        pieces.push_back({name, ascii.size(), kind, home_side(kind, static_cast<int>(index), file)});
      }
      const bool capital = !glyph.chinese && (game::is_upper(name[0]) || (name >= "Ａ" && name <= "Ｚ"));
      ascii += capital ? static_cast<char>(glyph.code - 'a' + 'A') : glyph.code;
      file += game::is_digit(glyph.code) ? std::max(1, glyph.code - '0') : 1;
      row.remove_prefix(glyph.length);
    }
  }
  colour_red_pieces(pieces, ascii);
  return ascii;
}

// Among words between slashes: exactly ten sound rows, or else all of them if many are sound.
std::span<const std::string_view> board_among(std::span<const std::string_view> rows) {
  for (auto first = rows.begin(); first != rows.end();) {
    first = std::find_if(first, rows.end(), is_sound);
    const auto last = std::find_if_not(first, rows.end(), is_sound);
    if (last - first == kRanks) return {first, last};
    first = last;
  }
  const bool has_piece =
      std::ranges::any_of(rows, [](std::string_view row) { return row.size() > 1 && is_sound(row); });
  return has_piece && std::ranges::count_if(rows, is_sound) >= kFewestSoundRows ? rows : rows.first(0);
}

}  // namespace

std::optional<FoundBoard> find_board(std::string_view text) {
  std::vector<std::string_view> rows;
  for (std::size_t at = 0; at < text.size();) {
    rows.clear();
    for (std::size_t slash = 1; slash > 0 && rows.size() < kMostRows;) {
      const std::string_view row = leading_row(text.substr(at));
      if (row.empty()) break;
      rows.push_back(row);
      at += row.size();
      slash = slash_size(text.substr(at));
      at += slash;
    }
    if (rows.empty()) {
      ++at;
      continue;
    }
    rows.front() = without_label(rows.front());
    rows.back() = without_label(rows.back());
    const std::span<const std::string_view> board = board_among(rows);
    if (board.empty()) continue;
    const auto offset = [text](std::string_view row) {
      return static_cast<std::size_t>(row.data() - text.data());
    };
    return FoundBoard{offset(board.front()), offset(board.back()) + board.back().size(), in_ascii(board)};
  }
  return std::nullopt;
}

}  // namespace qiguan::xiangqi
