#pragma once

#include <string>
#include <string_view>

#include "server/archive/battle_table.hpp"

namespace qiguan::replays {

// The title and description of a shared replay as HTML, for chat apps, which run no script and whose fetches
// say nothing of the reader's language.
std::string link_preview(const archive::BattleHead& battle, std::string_view site_title);

}  // namespace qiguan::replays
