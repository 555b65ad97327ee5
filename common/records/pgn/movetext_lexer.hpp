#pragma once

#include <cstdint>
#include <string_view>

namespace qiguan::records {

struct Token {
  enum class Kind : std::uint8_t {
    end,
    move,
    number,    // the text is its digits
    ellipsis,  // in place of a move of Red's
    result,
    glyph,   // !, ?!, ±, $14
    marker,  // ①, which ties a variation further down to this move
    open,
    close,
    brace,          // a comment begins
    semicolon,      // the rest of the line is a comment
    tag,            // a tag pair begins; the token is empty
    wrapper_start,  // PlayOK's START{
    wrapper_end,    // and its }END
    word,           // anything else
  };

  Kind kind = Kind::end;
  std::string_view text;

  bool is_move() const { return kind == Kind::move; }
};

// Takes one token off the front of a line. Blanks, commas and rules such as ===== are passed over.
Token take_token(std::string_view& line, bool san);
inline Token first_token(std::string_view line, bool san) {
  return take_token(line, san);
}

// The number of a circled digit such as ①, or 0.
int circled_number(char32_t code);

}  // namespace qiguan::records
