#include "common/text/strings.hpp"

#include <algorithm>
#include <charconv>

#include "common/text/utf8.hpp"

namespace qiguan::text {
namespace {

char lowered(char letter) {
  return is_upper(letter) ? static_cast<char>(letter - 'A' + 'a') : letter;
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), lowered);
  return lower;
}

bool equal_ignoring_case(std::string_view left, std::string_view right) {
  return std::ranges::equal(left, right, {}, lowered, lowered);
}

bool starts_ignoring_case(std::string_view text, std::string_view prefix) {
  return equal_ignoring_case(text.substr(0, prefix.size()), prefix);
}

std::string_view trim_front(std::string_view utf8) {
  while (!utf8.empty()) {
    const Character next = first_character(utf8);
    if (fold_width(next.code) != U' ') break;
    utf8.remove_prefix(next.size);
  }
  return utf8;
}

std::string_view trim(std::string_view utf8) {
  utf8 = trim_front(utf8);
  while (!utf8.empty()) {
    std::size_t last = utf8.size() - 1;
    while (last > 0 && (static_cast<unsigned char>(utf8[last]) & 0xC0) == 0x80) --last;
    if (!trim_front(utf8.substr(last)).empty()) break;
    utf8 = utf8.substr(0, last);
  }
  return utf8;
}

std::optional<std::size_t> whole_number(std::string_view text) {
  std::size_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}

}  // namespace qiguan::text
