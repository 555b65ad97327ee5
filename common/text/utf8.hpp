#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace qiguan::text {

inline constexpr char32_t kReplacement = U'\uFFFD';

struct Character {
  char32_t code = 0;
  std::size_t size = 0;  // in bytes

  bool malformed() const { return code == kReplacement && size == 1; }
};

// The first character: kReplacement of size 1 at a malformed byte, and size 0 if there is no text.
Character first_character(std::string_view utf8);
void append_character(std::string& utf8, char32_t code);
bool is_utf8(std::string_view bytes);

// Full-width letters, digits and signs become ASCII, and every kind of blank a space.
constexpr char32_t fold_width(char32_t code) {
  if (code >= U'！' && code <= U'～') return code - U'！' + U'!';
  const bool blank = code <= U' ' || code == U'\u00A0' || code == U'\u3000' || code == U'\u202F' ||
                     (code >= U'\u2000' && code <= U'\u200B');
  return blank ? U' ' : code;
}
std::string fold_width(std::string_view utf8);

}  // namespace qiguan::text
