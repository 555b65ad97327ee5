#pragma once

#include <cstddef>
#include <string_view>

namespace qiguan::records {

// The size in bytes of the xiangqi move that the text opens with; 0 if there is none. SAN counts only when
// asked for, since `a1` or `C49` in a title is none.
std::size_t move_size(std::string_view text, bool san = false);

// Whether a word that is no move was meant as one: 炮二平十, `h2e`.
bool looks_like_damaged_move(std::string_view word);

}  // namespace qiguan::records
