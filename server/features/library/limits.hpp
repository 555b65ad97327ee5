#pragma once

#include <cstddef>
#include <cstdint>

#include "server/base/time.hpp"

namespace qiguan::library {

inline constexpr std::size_t kIb = 1024;
inline constexpr std::size_t kMib = 1024 * kIb;

// One game.
inline constexpr std::size_t kMaxGameBytes = 512 * kIb;  // as JSON
// Its tags, or one move's comment and marks: what no page can split must fit in a connection's queue.
inline constexpr std::size_t kMaxNoteBytes = 256 * kIb;
inline constexpr std::size_t kMaxMainLinePlies = 4000;
inline constexpr std::size_t kMaxListedCharacters = 100;  // of a name or title in a summary

struct Quota {
  std::int64_t games = 0;
  std::int64_t bytes = 0;
};
inline constexpr Quota kGuestQuota{200, 1 * kMib};
inline constexpr Quota kAccountQuota{10'000, 32 * kMib};
inline constexpr Quota kLibraryQuota{500'000, 512 * kMib};  // bounds the index, which is in memory
// Accounts are free, so the last of the room is kept. Past the first mark, three quarters, an account has a
// guest's quota. Past the second, nine tenths, only admins and the operator add games.
inline constexpr Quota kRoomForAccounts{375'000, 384 * kMib};
inline constexpr Quota kRoomForUsers{450'000, 460 * kMib};
// The site's battles are added by themselves only while the library is under half full.
inline constexpr Quota kRoomForBattles{250'000, 256 * kMib};

inline constexpr Ms kTombstoneMs = 60 * kMinuteMs;
inline constexpr Ms kPruneEveryMs = 10 * kMinuteMs;
inline constexpr std::size_t kMaxListedOwners = 50;

inline constexpr std::size_t kMaxChunkBytes = 45 * kIb;  // 60 KiB in base64
inline constexpr std::size_t kDefaultMaxUploads = 8;
inline constexpr std::size_t kSmallUploadBytes = 1 * kMib;  // these have room of their own
inline constexpr Ms kUploadStalledMs = 10 * kSecondMs;      // without a chunk's worth, it yields to another
inline constexpr Ms kUploadIdleMs = 30 * kSecondMs;
inline constexpr Ms kUploadTotalMs = 10 * kMinuteMs;
inline constexpr std::size_t kMaxReported = 100;  // of each list in the reply to an import

// One page of a game's nodes or of an exported file.
inline constexpr std::size_t kMaxPageNodes = 1000;
inline constexpr std::size_t kMaxPageBytes = 128 * kIb;

// Parsed games that are kept for their next page. They take about ten times their stored size.
inline constexpr std::size_t kMaxCachedGames = 128;
inline constexpr std::int64_t kMaxCachedBytes = 4 * kMib;

}  // namespace qiguan::library
