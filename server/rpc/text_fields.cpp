#include "server/rpc/text_fields.hpp"

#include "server/base/unicode.hpp"

namespace qiguan::rpc {

std::string read_text(const Fields& fields, const char* name) {
  std::string text = fields.text(name, Fields::kAnyLength);
  if (count_characters(text) > kMaxTextCharacters || !has_visible_character(text))
    throw Refusal(Code::bad_request,
                  "A text has 1 to " + std::to_string(kMaxTextCharacters) + " characters.");
  return text;
}

std::string read_remark(const Fields& fields, const char* name) {
  return fields.optional_text(name, Fields::kAnyLength).value_or("").empty() ? "" : read_text(fields, name);
}

}  // namespace qiguan::rpc
