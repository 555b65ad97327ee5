#pragma once

#include <string>

#include "server/features/library/pages.hpp"
#include "server/words/filter.hpp"

// What users publish reaches others through the word filter, and without a hidden player's name. The stored
// game stays whole, so its owner loses nothing, and a change of the list holds for old games too. The site's
// own games are the operator's choice.

namespace qiguan::library {

records::Record masked_record(const records::Record& record, const words::Filter& filter);

bool is_masked_for(const std::string& viewer_id, const Summary& summary);
Summary as_shown_to(const std::string& viewer_id, Summary summary, const words::Filter& filter);
// Slow for a large record.
ParsedGame as_shown_to(const std::string& viewer_id, ParsedGame game, const words::Filter& filter);

}  // namespace qiguan::library
