#pragma once

#include <cstddef>
#include <cstdint>

#include "server/base/time.hpp"

namespace qiguan::library {

inline constexpr std::size_t kib = 1024;
inline constexpr std::size_t mib = 1024 * kib;

// One game.
inline constexpr std::size_t max_game_bytes = 512 * kib;  // as JSON
// Its tags, or one move's comment and marks: what no page can split must fit in a connection's queue.
inline constexpr std::size_t max_note_bytes = 256 * kib;
inline constexpr std::size_t max_main_line_plies = 4000;
inline constexpr std::size_t max_listed_characters = 100;  // of a name or title in a summary

struct Quota {
  std::int64_t games = 0;
  std::int64_t bytes = 0;
};
inline constexpr Quota guest_quota{200, 1 * mib};
inline constexpr Quota account_quota{10'000, 32 * mib};
inline constexpr Quota library_quota{500'000, 512 * mib};  // bounds the index, which is in memory

inline constexpr std::size_t max_upload_bytes = 16 * mib;
inline constexpr std::size_t max_chunk_bytes = 45 * kib;  // 60 KiB in base64
inline constexpr std::size_t max_uploads = 8;
inline constexpr Ms upload_idle_ms = 30 * second_ms;
inline constexpr Ms upload_total_ms = 10 * minute_ms;
inline constexpr std::size_t max_reported = 100;  // failures, and ids, in the reply to an import

// One page of a game's nodes or of an exported file.
inline constexpr std::size_t max_page_nodes = 1000;
inline constexpr std::size_t max_page_bytes = 128 * kib;

}  // namespace qiguan::library
