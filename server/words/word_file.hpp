#pragma once

#include <cstddef>
#include <string>

#include "server/words/filter.hpp"

namespace qiguan::words {

inline constexpr std::size_t kMaxFileMebibytes = 8;

// Never empty; differs after the file was written, replaced, removed or given other permissions.
std::string version_of_file(const std::string& path);

// Reads any encoding that common/text does. Throws std::runtime_error, naming the file and the cause.
Filter read_word_file(const std::string& path);

}  // namespace qiguan::words
