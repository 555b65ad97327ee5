#include "server/rpc/json_writer.hpp"

#include <fmt/core.h>

#include "common/text/utf8.hpp"

namespace qiguan::rpc {

void JsonWriter::write(std::string_view text) {
  char* next = room_for(text.size() + 2);
  *next++ = '"';
  for (; !text.empty(); text.remove_prefix(1)) {
    const auto byte = static_cast<unsigned char>(text.front());
    if (byte < ' ' || byte >= 0x80 || byte == '"' || byte == '\\') break;
    *next++ = text.front();
  }
  size_ = next - text_.data();
  if (!text.empty()) write_escaped(text);
  put('"');
}

void JsonWriter::write_escaped(std::string_view text) {
  std::string escaped;
  while (!text.empty()) {
    const text::Character character = text::first_character(text);
    if (character.code == '"' || character.code == '\\') escaped += '\\';
    if (character.code < ' ') {
      escaped += fmt::format("\\u{:04x}", static_cast<unsigned>(character.code));
    } else {
      // A malformed byte would make browsers close the socket.
      text::append_character(escaped, character.code);
    }
    text.remove_prefix(character.size);
  }
  put(escaped);
}

}  // namespace qiguan::rpc
