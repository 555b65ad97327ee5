#pragma once

#include <cstddef>

#include "server/features/library/limits.hpp"

namespace qiguan::library {

struct Options {
  std::size_t max_uploads = kDefaultMaxUploads;
  std::size_t upload_bytes = 16 * kMib;
  std::size_t chunk_bytes = kMaxChunkBytes;  // less where frames are small
};

}  // namespace qiguan::library
