#include "common/records/pgn/move_shape.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <variant>

#include "common/records/xiangqi_readings.hpp"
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

std::size_t scanned_size(std::string_view text, bool san) {
  const std::optional<xiangqi::WrittenMove> move = xiangqi::scan_move(text);
  return move && (san || !std::holds_alternative<xiangqi::SanMove>(move->form)) ? move->length : 0;
}

// `h10g8` or `Rh10`, which has the shape of a move once each 10 is one digit.
std::size_t size_with_tenth_rank(std::string_view text, bool san) {
  constexpr std::size_t kLongest = 12;
  std::string shortened;
  std::array<std::size_t, kLongest + 1> ends{};  // in the text, by the size in `shortened`
  for (std::size_t at = 0; at < text.size() && shortened.size() < kLongest;) {
    const std::string_view rest = text.substr(at);
    const bool tenth =
        at > 0 && text::is_letter(text[at - 1]) && rest.starts_with("10") && !rest.starts_with("10-1");
    shortened += tenth ? '9' : rest.front();
    at += tenth ? 2 : 1;
    ends.at(shortened.size()) = at;
  }
  const std::size_t size = scanned_size(shortened, san);
  return ends.at(size) > size && names_squares(shortened) ? ends.at(size) : 0;
}

}  // namespace

std::size_t move_size(std::string_view text, bool san) {
  if (!text.empty() && text::is_letter(text.front()) &&
      text.substr(0, 8).find("10") != std::string_view::npos) {
    if (const std::size_t size = size_with_tenth_rank(text, san)) return size;
  }
  return scanned_size(text, san);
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
