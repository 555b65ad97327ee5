#include "common/records/pgn/move_shape.hpp"

#include <algorithm>
#include <array>
#include <variant>

#include "common/text/strings.hpp"
#include "common/text/utf8.hpp"
#include "common/xiangqi/glyph.hpp"
#include "common/xiangqi/move_syntax.hpp"

namespace qiguan::records {
namespace {

using xiangqi::Glyph;

bool names_piece(Glyph glyph) {
  return xiangqi::kind_lettered(glyph.code).has_value();
}
bool names_number(Glyph glyph) {
  return text::is_digit(glyph.code);
}
bool names_direction(Glyph glyph) {
  return glyph.code == Glyph::kAdvance || glyph.code == Glyph::kRetreat || glyph.code == Glyph::kSideways;
}

}  // namespace

std::size_t move_size(std::string_view text, bool san) {
  const std::optional<xiangqi::WrittenMove> move = xiangqi::scan_move(text);
  return move && (san || !std::holds_alternative<xiangqi::SanMove>(move->form)) ? move->length : 0;
}

bool looks_like_damaged_move(std::string_view word) {
  if (word.starts_with("???")) return true;
  constexpr std::size_t kLongestAsciiMove = 6;
  std::array<Glyph, kLongestAsciiMove + 1> glyphs{};
  std::size_t count = 0;  // of characters up to any punctuation
  bool ascii = true;
  for (; count < glyphs.size() && !word.empty(); ++count) {
    const text::Character next = text::first_character(word);
    const char32_t code = text::fold_width(next.code);
    if (code == text::kReplacement) return true;
    if (code == U',' || code == U'。') break;
    ascii &= code < 0x80;
    glyphs.at(count) = xiangqi::first_glyph(word);
    word.remove_prefix(next.size);
  }
  if (ascii) {
    return count <= kLongestAsciiMove && std::ranges::any_of(glyphs, names_number) &&
           std::ranges::any_of(glyphs, text::is_lower, &Glyph::code);
  }
  if (glyphs[0].chinese && names_piece(glyphs[0]) && names_number(glyphs[1])) return true;
  if (count > 4) return false;
  if ((glyphs[0].code == Glyph::kFront || glyphs[0].code == Glyph::kRear) && names_piece(glyphs[1]))
    return true;
  return (names_direction(glyphs[1]) || names_direction(glyphs[2])) &&
         (names_piece(glyphs[0]) || names_number(glyphs[2]) || names_number(glyphs[3]));
}

}  // namespace qiguan::records
