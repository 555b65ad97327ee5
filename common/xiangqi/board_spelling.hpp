#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace qiguan::xiangqi {

struct FoundBoard {
  std::size_t begin = 0;  // bytes of the text
  std::size_t end = 0;
  std::string rows;  // in ASCII; malformed if the board is damaged
};

// The first field of a FEN, anywhere in a UTF-8 text, in letters or in Chinese names.
std::optional<FoundBoard> find_board(std::string_view text);

}  // namespace qiguan::xiangqi
