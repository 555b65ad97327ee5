#pragma once

#include <string_view>

#include "common/records/record.hpp"
#include "common/records/text_stream.hpp"

namespace qiguan::records {

// Reads one element of a JSON file's `games`, which the stream has just passed. `game` is empty if the file
// has not named it yet. Throws BrokenGame.
Record read_json_game(std::string_view element, std::string_view game, const TextStream& stream);

}  // namespace qiguan::records
