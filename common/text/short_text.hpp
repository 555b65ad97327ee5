#pragma once

#include <string_view>

#include "common/text/encoding.hpp"

namespace qiguan::text {

// For text that uchardet can't name: a line, a few moves or words, or a sample with a stray byte.
Encoding encoding_of_short_text(std::string_view bytes);

}  // namespace qiguan::text
