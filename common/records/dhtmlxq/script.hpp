#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/records/record.hpp"

namespace qiguan::records {

// dpxq's own pages keep fields in a script.

// A tag's name, or digits, without the `'+'` with which scripts break it up.
std::string rejoined(std::string_view text);
// The field that a segment such as `[0_4_1]` stands for; empty for any other name.
std::string field_of_segment(std::string_view name);
// The moves and positions that a text assigns as bare digits: `var DhtmlXQ_movelist = '7747'`.
std::vector<Tag> assigned_fields(std::string_view text);

}  // namespace qiguan::records
