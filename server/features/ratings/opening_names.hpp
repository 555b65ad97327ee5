#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace qiguan::ratings {

inline constexpr std::size_t kOpeningPlies = 3;

// A stable word for how a battle began at the standard start, from its first kOpeningPlies moves:
// `central_cannon`, `direct_4`, or `other`. Empty for a game whose openings have no names.
std::string opening_name(std::string_view game, std::span<const std::string> moves);

}  // namespace qiguan::ratings
