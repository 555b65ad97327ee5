#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace qiguan::xiangqi {

// Positions as people and programs spell them: behind a label, inside a link (with `_`, `+` or `%20` for
// blanks), with `[]` after the board, in full width, or with Chinese names for the pieces and the side.

struct FoundFen {
  std::string before;  // this and `after` have a link's escapes undone
  std::string fen;     // as parse_fen takes it, with the fields that were given; it may be malformed
  std::string after;

  std::string_view board() const { return std::string_view(fen).substr(0, fen.find(' ')); }
};

// The first position in a UTF-8 text. A damaged board counts, so that it is refused and not passed over.
std::optional<FoundFen> find_fen(std::string_view text);

// What parse_fen should be given for a text that is meant as one position. Words after it stay, to be
// refused.
std::string plain_fen(std::string_view text);

}  // namespace qiguan::xiangqi
