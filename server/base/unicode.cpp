#include "server/base/unicode.hpp"

#include <algorithm>
#include <cstdlib>
#include <memory>

#include <utf8proc.h>

namespace qiguan {
namespace {

// Tabs and line breaks are passed over.
template <class Test>
bool any_character(std::string_view text, Test test) {
  while (!text.empty()) {
    utf8proc_int32_t character = 0;
    const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       static_cast<utf8proc_ssize_t>(text.size()), &character);
    if (size <= 0) return false;
    if (character != '\t' && character != '\n' && character != '\r' &&
        test(*utf8proc_get_property(character)))
      return true;
    text.remove_prefix(size);
  }
  return false;
}

bool starts_character(char byte) {
  return (byte & 0xC0) != 0x80;
}

bool is_break_or_control(const utf8proc_property_t& character) {
  return character.category == UTF8PROC_CATEGORY_CC || character.category == UTF8PROC_CATEGORY_ZL ||
         character.category == UTF8PROC_CATEGORY_ZP;
}

}  // namespace

std::size_t count_characters(std::string_view text) {
  return std::count_if(text.begin(), text.end(), starts_character);
}

bool has_visible_character(std::string_view text) {
  return any_character(text, [](const utf8proc_property_t& character) {
    return !is_break_or_control(character) && !character.ignorable &&
           character.category != UTF8PROC_CATEGORY_ZS && character.category != UTF8PROC_CATEGORY_CF;
  });
}

bool has_control_character(std::string_view text) {
  return any_character(text, [](const utf8proc_property_t& character) {
    return is_break_or_control(character) || character.bidi_class == UTF8PROC_BIDI_CLASS_RLO ||
           character.bidi_class == UTF8PROC_BIDI_CLASS_LRO;
  });
}

std::string folded(std::string_view text) {
  utf8proc_uint8_t* mapped = nullptr;
  const auto size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                   static_cast<utf8proc_ssize_t>(text.size()), &mapped,
                   static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT |
                                                  UTF8PROC_CASEFOLD | UTF8PROC_IGNORE));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owned(mapped, std::free);
  return size < 0 ? std::string(text) : std::string(reinterpret_cast<const char*>(mapped), size);
}

std::string_view first_characters(std::string_view text, std::size_t count) {
  const auto* end = std::find_if(text.begin(), text.end(),
                                 [&](char byte) { return starts_character(byte) && count-- == 0; });
  return {text.begin(), end};
}

}  // namespace qiguan
