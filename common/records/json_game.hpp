#pragma once

#include <string_view>

#include "common/records/draft.hpp"

namespace qiguan::records {

// Reads one element of a JSON file's `games` into the draft, or makes it fail.
void read_json_game(std::string_view element, Draft& draft);

}  // namespace qiguan::records
