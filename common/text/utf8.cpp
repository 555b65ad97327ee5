#include "common/text/utf8.hpp"

#include <utf8proc.h>

#include <array>

namespace qiguan::text {

Character first_character(std::string_view utf8) {
  if (utf8.empty()) return {};
  const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(utf8.data());
  if (*bytes < 0x80) return {*bytes, 1};
  utf8proc_int32_t code = 0;
  const utf8proc_ssize_t size = utf8proc_iterate(bytes, static_cast<utf8proc_ssize_t>(utf8.size()), &code);
  if (size <= 0) return {kReplacement, 1};
  return {static_cast<char32_t>(code), static_cast<std::size_t>(size)};
}

void append_character(std::string& utf8, char32_t code) {
  if (code > 0x10FFFF || !utf8proc_codepoint_valid(static_cast<utf8proc_int32_t>(code))) code = kReplacement;
  std::array<utf8proc_uint8_t, 4> bytes{};
  const utf8proc_ssize_t size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), bytes.data());
  utf8.append(reinterpret_cast<const char*>(bytes.data()), static_cast<std::size_t>(size));
}

bool is_utf8(std::string_view bytes) {
  while (!bytes.empty()) {
    const Character next = first_character(bytes);
    if (next.malformed()) return false;
    bytes.remove_prefix(next.size);
  }
  return true;
}

std::string fold_width(std::string_view utf8) {
  std::string folded;
  while (!utf8.empty()) {
    const Character next = first_character(utf8);
    append_character(folded, fold_width(next.code));
    utf8.remove_prefix(next.size);
  }
  return folded;
}

}  // namespace qiguan::text
