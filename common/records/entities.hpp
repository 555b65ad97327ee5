#pragma once

#include <string>
#include <string_view>

namespace qiguan::records {

// PGN comments and DhtmlXQ fields have no escapes of their own, so they borrow HTML's character references:
// other programs then see odd text at worst, never a field that ends early.

// Writes each of the ASCII characters in `reserved` as `&#NN;`, and likewise an `&` that looks like a
// reference.
std::string with_entities(std::string_view text, std::string_view reserved);
// Reads `&#NN;` and the common named references. Any other `&` is text.
std::string without_entities(std::string_view text);

}  // namespace qiguan::records
