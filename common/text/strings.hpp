#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace qiguan::text {

constexpr bool is_digit(char32_t code) {
  return code >= U'0' && code <= U'9';
}
constexpr bool is_upper(char32_t code) {
  return code >= U'A' && code <= U'Z';
}
constexpr bool is_lower(char32_t code) {
  return code >= U'a' && code <= U'z';
}
constexpr bool is_letter(char32_t code) {
  return is_upper(code) || is_lower(code);
}

// Letter case here is that of ASCII.
std::string lower_case(std::string_view text);
bool equal_ignoring_case(std::string_view left, std::string_view right);
bool starts_ignoring_case(std::string_view text, std::string_view prefix);

// Without the blanks at its ends: those that fold_width() makes a space.
std::string_view trim(std::string_view utf8);
std::string_view trim_front(std::string_view utf8);

// The value of a text that is all ASCII digits.
std::optional<std::size_t> whole_number(std::string_view text);

}  // namespace qiguan::text
