#pragma once

#include <string_view>

#include "common/text/encoding.hpp"

namespace qiguan::text {

struct EncodingGuess {
  Encoding encoding;
  bool sure = false;  // the text has a move in that encoding, or Chinese in UTF-8
};

// For text that uchardet can't name: a line, a few moves or words, or a sample with a stray byte.
EncodingGuess encoding_of_short_text(std::string_view bytes);

}  // namespace qiguan::text
