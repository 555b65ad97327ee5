#include "common/xiangqi/move_syntax.hpp"

#include <algorithm>
#include <array>

#include "common/game/text.hpp"
#include "common/xiangqi/glyph.hpp"
#include "common/xiangqi/iccs.hpp"

namespace qiguan::xiangqi {
namespace {

using Place = RelativeMove::Place;

// The longest moves are H2-E2 and 前兵三平四.
using Glyphs = std::array<Glyph, 5>;

Glyphs leading_glyphs(std::string_view text) {
  Glyphs glyphs{};
  for (Glyph& glyph : glyphs) {
    glyph = first_glyph(text);
    if (glyph.code <= ' ') break;
    text.remove_prefix(glyph.length);
  }
  return glyphs;
}

std::size_t length_of(const Glyphs& glyphs, int count) {
  std::size_t length = 0;
  for (int i = 0; i < count; ++i) length += glyphs[i].length;
  return length;
}

// 1 to 9, else 0.
int number_of(Glyph glyph) {
  return game::is_digit(glyph.code) ? glyph.code - '0' : 0;
}

std::optional<int> direction_of(Glyph glyph) {
  if (glyph.code == '+' || glyph.code == Glyph::kAdvance) return 1;
  if (glyph.code == '-' || glyph.code == Glyph::kRetreat) return -1;
  if (glyph.code == '.' || glyph.code == '=' || glyph.code == Glyph::kSideways) return 0;
  return std::nullopt;
}

Place place_of(Glyph glyph) {
  if (glyph.code == '+' || glyph.code == Glyph::kFront) return Place::front;
  if (glyph.code == '-' || glyph.code == Glyph::kRear) return Place::rear;
  return glyph.code == Glyph::kMiddle ? Place::middle : Place::unstated;
}

std::optional<WrittenMove> scan_iccs(const Glyphs& glyphs) {
  const auto square = [&](int index) -> std::optional<Square> {
    if (glyphs[index].chinese || glyphs[index + 1].chinese) return std::nullopt;
    return parse_square(glyphs[index].code, glyphs[index + 1].code);
  };
  const int second = glyphs[2].code == '-' ? 3 : 2;
  const std::optional<Square> from = square(0);
  const std::optional<Square> to = square(second);
  if (!from || !to) return std::nullopt;
  return WrittenMove{Move{*from, *to}, length_of(glyphs, second + 2)};
}

// 炮二, C2, R+; and for tandem pawns Pb and P. (the middle one).
std::optional<RelativeMove> piece_then_mark(PieceKind kind, Glyph mark) {
  if (number_of(mark) != 0) return RelativeMove{.kind = kind, .file = number_of(mark)};
  if (place_of(mark) != Place::unstated) return RelativeMove{.kind = kind, .place = place_of(mark)};
  if (kind != kPawn || mark.chinese) return std::nullopt;
  if (mark.code == '.' || mark.code == '=') return RelativeMove{.place = Place::middle};
  if (mark.code < 'a' || mark.code > 'e') return std::nullopt;
  return RelativeMove{.place = Place::numbered, .place_number = mark.code - 'a' + 1};
}

// 前车, +R; and for tandem pawns 二兵, and a place with a file: 前三, 23.
std::optional<RelativeMove> place_then_piece(Glyph place, Glyph piece) {
  RelativeMove move{.place = place_of(place)};
  if (const std::optional<PieceKind> kind = kind_lettered(piece.code)) {
    move.kind = *kind;
  } else if (move.file = number_of(piece); move.file == 0) {
    return std::nullopt;
  }
  if (move.place != Place::unstated) return move;
  move.place = Place::numbered;
  move.place_number = number_of(place);
  if (move.kind != kPawn || move.place_number == 0 || move.place_number > full_count(kPawn))
    return std::nullopt;
  return move;
}

std::optional<WrittenMove> scan_relative(const Glyphs& glyphs) {
  const std::optional<PieceKind> kind = kind_lettered(glyphs[0].code);
  std::optional<RelativeMove> move =
      kind ? piece_then_mark(*kind, glyphs[1]) : place_then_piece(glyphs[0], glyphs[1]);
  // Only pawns can stand three on a file; 中炮 is the name of an opening.
  if (!move || (move->place == Place::middle && move->kind != kPawn)) return std::nullopt;

  int next = 2;
  const bool may_add_file = glyphs[0].chinese && glyphs[1].code == 'p' && move->place != Place::numbered;
  if (may_add_file && number_of(glyphs[next]) != 0) move->file = number_of(glyphs[next++]);

  const Glyph sign = glyphs[next];
  const Glyph number = glyphs[next + 1];
  const std::optional<int> direction = direction_of(sign);
  if (!direction || number_of(number) == 0) return std::nullopt;
  // Without a piece's name, 21.2 and 12-1 are move numbers, dates or scores.
  const bool only_numbers = number_of(glyphs[0]) != 0 && number_of(glyphs[1]) != 0;
  if (only_numbers && (sign.code == '.' || *direction < 0)) return std::nullopt;

  move->direction = *direction;
  move->number = number_of(number);
  if (sign.chinese) move->written_for = number.chinese ? kRed : kBlack;
  return WrittenMove{*move, length_of(glyphs, next + 2)};
}

bool is_alphanumeric(char c) {
  return game::is_digit(c) || (game::to_lower(c) >= 'a' && game::to_lower(c) <= 'z');
}

}  // namespace

// SAN has no fixed length, so it must be a whole word, which is read from its end.
std::optional<WrittenMove> scan_san(std::string_view text) {
  constexpr std::size_t kLongest = 6;  // Ra0xa9
  const std::string_view start = text.substr(0, kLongest + 1);
  std::size_t length = std::ranges::find_if_not(start, is_alphanumeric) - start.begin();
  if (length < 2) return std::nullopt;
  const std::optional<Square> to = parse_square(text[length - 2], text[length - 1]);
  if (!to) return std::nullopt;

  SanMove move{.to = *to};
  std::string_view rest = text.substr(0, length - 2);
  const auto take = [&rest](char first, char last) -> std::optional<int> {
    if (rest.empty() || rest.back() < first || rest.back() > last) return std::nullopt;
    const int value = rest.back() - first;
    rest.remove_suffix(1);
    return value;
  };
  take('x', 'x');
  move.from_rank = take('0', '9');
  move.from_file = take('a', 'i');
  if (!rest.empty()) {
    const std::optional<PieceKind> kind = kind_lettered(game::to_lower(rest[0]));
    if (rest.size() > 1 || !game::is_upper(rest[0]) || !kind) return std::nullopt;
    move.kind = *kind;
  } else if (move.from_rank && !move.from_file) {
    return std::nullopt;
  }

  const std::string_view after = text.substr(length);
  // c2+ followed by more, or c2. and c2-, are damaged WXF or ICCS rather than a pawn's move.
  const bool has_check_mark = after.starts_with('+') || after.starts_with('#');
  if (has_check_mark && after.size() > 1 && is_alphanumeric(after[1])) return std::nullopt;
  if (after.starts_with('.') || after.starts_with('-') || after.starts_with('=')) return std::nullopt;
  if (has_check_mark) ++length;
  return WrittenMove{move, length};
}

std::optional<WrittenMove> scan_move(std::string_view text) {
  const Glyphs glyphs = leading_glyphs(text);
  if (auto move = scan_iccs(glyphs)) return move;
  if (auto move = scan_relative(glyphs)) return move;
  return scan_san(text);
}

}  // namespace qiguan::xiangqi
