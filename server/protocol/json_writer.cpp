#include "server/protocol/json_writer.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "common/text/utf8.hpp"

namespace qiguan::protocol {

void JsonWriter::write(std::string_view text) {
  const auto is_plain = [](unsigned char byte) {
    return byte >= ' ' && byte < 0x80 && byte != '"' && byte != '\\';
  };
  text_ += '"';
  for (;;) {
    const std::size_t plain = std::find_if_not(text.begin(), text.end(), is_plain) - text.begin();
    text_ += text.substr(0, plain);
    text.remove_prefix(plain);
    if (text.empty()) break;

    const text::Character character = text::first_character(text);
    if (character.code == '"' || character.code == '\\') text_ += '\\';
    if (character.code < ' ') {
      text_ += fmt::format("\\u{:04x}", static_cast<unsigned>(character.code));
    } else {
      text::append_character(text_, character.code);  // a malformed byte would make browsers close the socket
    }
    text.remove_prefix(character.size);
  }
  text_ += '"';
}

}  // namespace qiguan::protocol
