#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace qiguan::game {

inline constexpr std::string_view kBlanks = " \t\r\n";

// Unlike <cctype>, these take any byte and ignore the locale.
constexpr bool is_digit(char c) {
  return c >= '0' && c <= '9';
}
constexpr bool is_upper(char c) {
  return c >= 'A' && c <= 'Z';
}
constexpr char to_lower(char c) {
  return is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c;
}

// Names a byte in a message, which must stay printable UTF-8 whatever the input was.
inline std::string describe_character(char c) {
  return c > ' ' && c <= '~' ? std::string{'\'', c, '\''} : "a character that is not printable ASCII";
}

// Removes the next blank-separated field from `text` and gives it; empty when none is left.
constexpr std::string_view take_field(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  const std::string_view field = text.substr(0, text.find_first_of(kBlanks));
  text.remove_prefix(field.size());
  return field;
}

}  // namespace qiguan::game
