#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace qiguan::words {

enum class Kind : std::uint8_t {
  alphabetic,  // of a script that puts spaces between words: Latin, Greek, Cyrillic
  digit,
  ideographic,  // of any other script, where a word may begin anywhere
  sign,         // punctuation, symbols and emoji
};

// A character, or part of one, without its case, width and accents, and simplified if it is Chinese.
struct Letter {
  char32_t code = 0;
  Kind kind = Kind::sign;
  bool may_begin = true;  // a word
  bool may_end = true;
  std::size_t offset = 0;  // of its character in the text, in bytes
};

// In a name, a capital after a small letter begins a new word.
enum class Writing : std::uint8_t { prose, name };

// Leaves out spaces, and what doesn't show; only the former part two words.
std::vector<Letter> letters_of(std::string_view text, Writing writing);

}  // namespace qiguan::words
