#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace qiguan::rooms {

// Who brought a room's players together: they themselves, the matchmaking queue, an admin or a tournament.
enum class Origin : std::uint8_t { casual = 0, match = 1, arranged = 2, tournament = 3 };

std::string_view name_of(Origin origin);
std::optional<Origin> origin_named(std::string_view name);

// What the host may do at a table.
struct Conduct {
  bool kick = false;
  bool add_bot = false;
};

Conduct conduct_of(Origin origin);

}  // namespace qiguan::rooms
