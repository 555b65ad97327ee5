#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace qiguan::records {

// For the first bytes of a format that is known but not read: a message that names it, and says what to do.
std::optional<std::string> unsupported_format_message(std::string_view head);

}  // namespace qiguan::records
