#pragma once

#include <cstddef>

namespace qiguan::records {

// Each holds for one game. A file may have any number of games.
inline constexpr std::size_t kMaxGameBytes = 16 * 1024 * 1024;
inline constexpr std::size_t kMaxMoves = 250'000;  // of all lines together
inline constexpr std::size_t kMaxNesting = 1'000;  // variations within variations
inline constexpr std::size_t kMaxTags = 256;
inline constexpr std::size_t kMaxMarks = 250'000;
inline constexpr std::size_t kMaxWarnings = 100;  // any more are left out

}  // namespace qiguan::records
