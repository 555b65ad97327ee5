#pragma once

#include <string>

#include "server/store/battle_table.hpp"

namespace qiguan::protocol {

// The title and description of a shared replay as HTML, for chat apps, which run no script and whose fetches
// say nothing of the reader's language.
std::string link_preview(const store::BattleHead& battle);

}  // namespace qiguan::protocol
