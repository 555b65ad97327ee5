#include "common/records/entities.hpp"

#include <array>
#include <utility>

#include "common/text/strings.hpp"
#include "common/text/utf8.hpp"

namespace qiguan::records {
namespace {

// The character that the text opens with a reference to, and that reference's size; size 0 if there is none.
text::Character leading_entity(std::string_view text) {
  constexpr std::size_t kLongestEntity = 10;
  constexpr auto kNamed = std::to_array<std::pair<std::string_view, char32_t>>(
      {{"amp", U'&'}, {"lt", U'<'}, {"gt", U'>'}, {"quot", U'"'}, {"nbsp", U' '}});
  if (!text.starts_with('&')) return {};
  const std::size_t end = text.substr(0, kLongestEntity).find(';');
  if (end == std::string_view::npos) return {};
  const std::string_view name = text.substr(1, end - 1);
  if (name.starts_with('#')) {
    const auto code = text::whole_number(name.substr(1));
    return code ? text::Character{static_cast<char32_t>(*code), end + 1} : text::Character{};
  }
  for (const auto& [known, code] : kNamed) {
    if (name == known) return {code, end + 1};
  }
  return {};
}

}  // namespace

std::string with_entities(std::string_view text, std::string_view reserved) {
  std::string written;
  for (; !text.empty(); text.remove_prefix(1)) {
    if (reserved.find(text.front()) != std::string_view::npos || leading_entity(text).size > 0) {
      written += "&#" + std::to_string(text.front()) + ';';
    } else {
      written += text.front();
    }
  }
  return written;
}

std::string without_entities(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    if (const text::Character entity = leading_entity(text); entity.size > 0) {
      text::append_character(plain, entity.code);
      text.remove_prefix(entity.size);
    } else {
      plain += text.front();
      text.remove_prefix(1);
    }
  }
  return plain;
}

}  // namespace qiguan::records
