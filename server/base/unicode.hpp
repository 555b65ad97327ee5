#pragma once

#include <cstddef>
#include <string_view>

namespace qiguan {

// These take valid UTF-8.

std::size_t count_characters(std::string_view text);

// Whether anything would show: more than spaces, controls and zero-width characters.
bool has_visible_character(std::string_view text);

// Whether it has line breaks, other controls, or overrides of direction that would garble the text around it.
bool has_control_character(std::string_view text);

}  // namespace qiguan
