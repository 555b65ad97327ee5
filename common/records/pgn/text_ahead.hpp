#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace qiguan::records {

// What the next lines hold, for when nothing but the moves themselves tells where a game ends.
struct TextAhead {
  std::vector<std::string> moves;  // the first ones of the next paragraph that has any
  std::size_t round = 0;           // the number before them, if there is one
  bool titled = false;             // lines of words come first
  bool spaced = false;             // with a blank line below them
  bool belongs_before = false;     // or a sentence or a result, which the game before may claim
  bool has_position = false;       // a position comes, before any move
};

TextAhead survey_ahead(std::string_view text, bool san);

}  // namespace qiguan::records
