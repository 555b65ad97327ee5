#include "common/records/dhtmlxq/script.hpp"

#include <algorithm>

#include "common/text/strings.hpp"

namespace qiguan::records {

std::string rejoined(std::string_view text) {
  std::string joined(text);
  if (joined.find('+') != std::string::npos)
    std::erase_if(joined,
                  [](char code) { return code == '\'' || code == '"' || code == '+' || code == ' '; });
  return joined;
}

std::string field_of_segment(std::string_view name) {
  if (name.find_first_not_of("0123456789_") != std::string_view::npos || std::ranges::count(name, '_') != 2 ||
      name.starts_with('_') || name.ends_with('_') || name.find("__") != std::string_view::npos) {
    return {};
  }
  return name == "0_1_0" ? "movelist" : "move_" + std::string(name);
}

std::vector<Tag> assigned_fields(std::string_view text) {
  constexpr std::string_view kStem = "DhtmlXQ_";
  std::vector<Tag> fields;
  for (std::size_t at = text.find(kStem); at != std::string_view::npos; at = text.find(kStem)) {
    text.remove_prefix(at + kStem.size());
    const std::string_view name(text.begin(), std::ranges::find_if_not(text, text::is_letter));
    text = text::trim_front(text.substr(name.size()));
    if ((name != "movelist" && name != "binit") || !text.starts_with('=')) continue;
    text = text::trim_front(text.substr(1));
    if (!text.starts_with('\'') && !text.starts_with('"')) continue;
    std::string digits(text.substr(0, text.find_first_not_of("0123456789'\"+ ")));
    std::erase_if(digits, [](char code) { return !text::is_digit(code); });
    if (!digits.empty()) fields.push_back({std::string(name), std::move(digits)});
  }
  return fields;
}

}  // namespace qiguan::records
