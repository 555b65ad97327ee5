#pragma once

#include <span>
#include <string>
#include <vector>

namespace qiguan::xiangqi {

// The moves with which the common openings go on after these from the standard start, on either wing. A move
// is listed once for each line that has it, so a popular one is listed more often.
std::vector<std::string> book_moves(std::span<const std::string> played);

}  // namespace qiguan::xiangqi
