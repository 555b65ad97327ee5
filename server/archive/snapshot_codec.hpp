#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/archive/battle_table.hpp"

// A battle's snapshots as one value. It holds every text as it was stored and knows no game, so that no
// change of the rules can change an old replay.
//
// The first byte is the format. In format 1 a zlib stream follows, of lines that each end with "\n": the
// count of snapshots; all their moves; their notations; their positions; and for each snapshot, how much seat
// 0's clock and then seat 1's have fallen since the one before, or since 0.

namespace qiguan::archive {

// Throws std::runtime_error unless unpacking gives them back.
std::string pack_snapshots(std::span<const Snapshot> snapshots);

// These two throw std::runtime_error for a value that is damaged, or of an unknown format.
std::vector<Snapshot> unpack_snapshots(std::string_view packed);
// At most `count`. It inflates little more than those.
std::vector<std::string> unpack_first_moves(std::string_view packed, std::size_t count);

}  // namespace qiguan::archive
