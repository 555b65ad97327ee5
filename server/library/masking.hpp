#pragma once

#include <string>

#include "server/library/game_table.hpp"
#include "server/words/filter.hpp"

// What users publish reaches others through the word filter. The stored game stays whole, so its owner loses
// nothing, and a change of the list holds for old games too. The site's own games are the operator's choice.

namespace qiguan::library {

Summary as_shown_to(const std::string& viewer_id, Summary summary, const words::Filter& filter);
// Slow for a large record.
StoredGame as_shown_to(const std::string& viewer_id, StoredGame game, const words::Filter& filter);

}  // namespace qiguan::library
