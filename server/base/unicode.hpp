#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace qiguan {

// These take valid UTF-8.

std::size_t count_characters(std::string_view text);

// Whether anything would show: more than spaces, controls and zero-width characters.
bool has_visible_character(std::string_view text);

// Whether it has controls other than tabs and line breaks, or overrides of direction that would garble the
// text around it.
bool has_control_character(std::string_view text);

// The same for texts that differ only in case, width or characters that don't show.
std::string folded(std::string_view text);

// At most that many characters from the start.
std::string_view first_characters(std::string_view text, std::size_t count);

}  // namespace qiguan
