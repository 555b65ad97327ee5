#include "common/text/short_text.hpp"

#include <cstddef>
#include <optional>

#include "common/text/utf8.hpp"

namespace qiguan::text {
namespace {

// 进, 進, 退 and 平, one of which is in every move.
constexpr std::u16string_view kGbkDirections = u"\xBDF8\xDF4D\xCDCB\xC6BD";
constexpr std::u16string_view kBig5Directions = u"\xB669\xB068\xA5AD";

// Punctuation and the first level of each standard, which holds the characters in everyday use.
bool common_in_gbk(char16_t code) {
  return (code & 0xFF) >= 0xA1 && ((code >= 0xA1A1 && code <= 0xA3FE) || (code >= 0xB0A1 && code <= 0xD7F9));
}

bool common_in_big5(char16_t code) {
  const bool valid = (code & 0xFF) < 0x7F || (code & 0xFF) >= 0xA1;
  return valid && ((code >= 0xA140 && code <= 0xA343) || (code >= 0xA440 && code <= 0xC67E));
}

// Well-formed, or Chinese with a stray byte or two. GBK often passes for UTF-8 of two bytes a character.
std::optional<EncodingGuess> guess_utf8(std::string_view bytes) {
  const bool has_gbk_move = bytes.find("\xC6\xBD") != std::string_view::npos;  // 平, as in 車9平8
  std::size_t malformed = 0;
  std::size_t long_characters = 0;
  while (!bytes.empty()) {
    const Character next = first_character(bytes);
    if (next.malformed()) ++malformed;
    if (next.size > 2) ++long_characters;
    bytes.remove_prefix(next.size);
  }
  if ((malformed > 0 || has_gbk_move) && long_characters <= malformed) return std::nullopt;
  return EncodingGuess{Encoding::utf8, malformed == 0 && long_characters > 1};
}

}  // namespace

EncodingGuess encoding_of_short_text(std::string_view bytes) {
  if (const std::optional<EncodingGuess> utf8 = guess_utf8(bytes)) return *utf8;
  const auto byte_at = [&](std::size_t at) { return at < bytes.size() ? bytes[at] & 0xFF : 0; };
  std::size_t gbk_moves = 0;
  std::size_t big5_moves = 0;
  std::size_t in_gbk = 0;
  std::size_t in_big5 = 0;
  std::size_t crowded = 0;  // an accented letter has ASCII around it, which a Chinese character seldom has
  std::size_t unpaired = 0;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    if (byte_at(at) < 0x80) continue;
    if (byte_at(at + 1) < 0x40) {
      ++unpaired;
      continue;
    }
    const auto code = static_cast<char16_t>(byte_at(at) << 8 | byte_at(at + 1));
    if (kGbkDirections.find(code) != std::u16string_view::npos) ++gbk_moves;
    if (kBig5Directions.find(code) != std::u16string_view::npos) ++big5_moves;
    if (common_in_gbk(code)) ++in_gbk;
    if (common_in_big5(code)) ++in_big5;
    if (byte_at(at + 1) >= 0x80 || byte_at(at + 2) >= 0x80) ++crowded;
    ++at;
  }
  if (gbk_moves > big5_moves) return {Encoding::gbk, in_gbk >= in_big5};
  if (big5_moves > gbk_moves) return {Encoding::big5, in_big5 >= in_gbk};
  if (in_big5 > in_gbk + unpaired) return {Encoding::big5};
  return {crowded > unpaired ? Encoding::gbk : Encoding::windows1252};
}

}  // namespace qiguan::text
