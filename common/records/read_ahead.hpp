#pragma once

#include <cstddef>
#include <string>

#include "common/text/byte_source.hpp"

namespace qiguan::records {

// The next `size` bytes, or fewer if the source ends. It is then replaced, so it is never asked past its end.
std::string take(text::ByteSource& source, std::size_t size);
// The same bytes, which the source will give again.
std::string peek(text::ByteSource& source, std::size_t size);

}  // namespace qiguan::records
