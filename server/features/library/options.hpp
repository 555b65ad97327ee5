#pragma once

#include <cstddef>
#include <cstdint>

#include "server/features/library/limits.hpp"

namespace qiguan::library {

// Which of the site's public battles join the library when they end.
enum class Battles : std::uint8_t { none, rated, all };

struct Options {
  std::size_t max_uploads = kDefaultMaxUploads;
  std::size_t upload_bytes = 16 * kMib;
  std::size_t chunk_bytes = kMaxChunkBytes;  // less where frames are small
  Battles battles = Battles::none;
};

}  // namespace qiguan::library
