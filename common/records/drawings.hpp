#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/records/draft.hpp"

// Arrows and circles. A record holds them as SGF does, `AR[hh:eh]` and `CR[ee]`, in either game. Formats
// without marks carry them at the end of a comment, as chess programs do: `[%csl Ge5][%cal Gh2e2]`.

namespace qiguan::records {

// The mark for a circle on one point (`e5`) or an arrow between two (`h2e2`); nothing for any other text.
std::optional<Tag> mark_of_shape(std::string_view game, std::string_view shape);
bool is_drawing(const Tag& mark);

// These two are for xiangqi, and each undoes the other.
std::string comment_with_drawings(const Record& record, NodeId node);
void add_comment_with_drawings(Draft& draft, NodeId node, std::string_view text);

}  // namespace qiguan::records
