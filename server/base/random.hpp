#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "server/base/time.hpp"

namespace qiguan {

// Unguessable: 5 random bits a character, from the lower-case letters and digits that are hard to confuse.
std::string random_word(std::size_t length);

// Unique, and rising with time so that database indexes grow at their end.
std::string new_id(Ms now_ms);

std::uint32_t random_below(std::uint32_t bound);
std::uint64_t random_number();

}  // namespace qiguan
