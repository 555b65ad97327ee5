#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/gomoku/point.hpp"

namespace qiguan::records {

// The private property for a tag that SGF has no name for: XT[Name:value].
inline constexpr std::string_view kSgfExtraTag = "XT";

// Column and row as letters, rows from the top: i9 is `ig`.
std::string sgf_point(gomoku::Point point);
std::optional<gomoku::Point> point_from_sgf(std::string_view letters);

// SGF's RE holds both the Result and the Termination tag: `B+R` is 1-0 by resignation.
struct Ending {
  std::string_view result;
  std::string_view termination;
};

Ending ending_from_sgf(std::string_view value);
// Leaves out a termination that SGF has no word for.
std::string sgf_ending(const Ending& ending);

}  // namespace qiguan::records
