#pragma once

#include <span>

#include "server/base/embedded_file.hpp"

namespace qiguan::embedded {

// Sorted by path.
std::span<const EmbeddedFile> migrations();
std::span<const EmbeddedFile> redis_scripts();

}  // namespace qiguan::embedded
