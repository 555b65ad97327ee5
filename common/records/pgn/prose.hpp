#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace qiguan::records {

// Pasted games have titles, remarks and advertising among their moves, without brackets. Taking a damaged
// move for prose would cut the game short in silence, so what could be either counts as moves and fails
// there.

struct ProseContext {
  enum class Stage : std::uint8_t { before_moves, among_moves, after_result };

  Stage stage = Stage::before_moves;
  bool numbered = false;  // the game has had move numbers
  bool headed = false;    // or tags, in any form
  bool san = false;
};

// How many bytes at the start of a line are prose; 0 if it begins with moves.
std::size_t prose_size(std::string_view line, const ProseContext& context);

bool is_sentence(std::string_view text);
// Whether a line begins with moves in SAN, some of them of pieces that chess lacks: `1. Che3 Hg8`.
bool opens_san_moves(std::string_view line);

// Whether a word between moves is a remark: 黑方认负，红胜。
bool is_remark(std::string_view word);
// The size of a remark up to its closing parenthesis, for text that follows an opening one; else 0.
std::size_t bracketed_remark_size(std::string_view text);

}  // namespace qiguan::records
