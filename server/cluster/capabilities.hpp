#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "server/rooms/commands.hpp"

// A capability names a kind of room or message that not every version understands. Each node announces its
// own with its heartbeats. A name has no blank or comma, and never changes once it is released.

namespace qiguan::cluster {

using Capabilities = std::set<std::string, std::less<>>;

inline constexpr const char* kKeepSidesCapability = "keep_sides";
inline constexpr const char* kNoUndoCapability = "no_undo";
inline constexpr const char* kCloseTableCapability = "close_table";
inline constexpr const char* kTournamentsCapability = "tournaments";

// Those above, each game's name, and "game:rule" for each of its rules and openings.
Capabilities built_in_capabilities();

std::vector<std::string> capabilities_needed(const Terms& terms);
std::vector<std::string> capabilities_needed(const rooms::Command& command);

std::string encode_capabilities(const Capabilities& capabilities);
// A node that announces nothing runs 0.1.0, and gets what that version has.
Capabilities decode_capabilities(std::string_view announced);

}  // namespace qiguan::cluster
