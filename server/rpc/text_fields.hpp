#pragma once

#include <cstddef>
#include <string>

#include "server/rpc/fields.hpp"

// What users write for others to read. These throw Refusal as Fields does.

namespace qiguan::rpc {

inline constexpr std::size_t kMaxTextCharacters = 500;

// Refused if it is blank or too long.
std::string read_text(const Fields& fields, const char* name);
// A `reason` or a `note`; empty if it is absent.
std::string read_remark(const Fields& fields, const char* name);

}  // namespace qiguan::rpc
