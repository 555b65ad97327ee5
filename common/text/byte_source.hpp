#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string_view>

namespace qiguan::text {

// Fills the front of the buffer and says how many bytes it gave. Zero means the end.
using ByteSource = std::function<std::size_t(std::span<char> buffer)>;

// The bytes must outlive the source.
ByteSource source_of(std::string_view bytes);

}  // namespace qiguan::text
