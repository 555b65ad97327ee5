#pragma once

#include <string>
#include <string_view>

// Traditional Chinese characters in their simplified forms, for comparing texts. Each character is taken by
// itself, so that a part of a text folds as it does within the whole. Any thread may call these.

namespace qiguan::words {

char32_t simplified(char32_t code);
std::string simplified(std::string_view utf8);

}  // namespace qiguan::words
