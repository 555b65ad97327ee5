#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/records/draft.hpp"

namespace qiguan::records {

// Text that a reader passes over, or keeps only as a comment, may have been meant as part of the game.

// The first few things in a text that are shaped like moves of either game, in any format.
std::vector<std::string> moves_within(std::string_view text);

// Nothing unless the text holds a position or at least `fewest_moves` moves. `line` is that of its start.
std::optional<Warning> warning_about(std::string_view text, std::size_t line, std::size_t fewest_moves = 1);
void warn_if_unused(Draft& draft, std::string_view text, std::size_t fewest_moves = 1);

}  // namespace qiguan::records
