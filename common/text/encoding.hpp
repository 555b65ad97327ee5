#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace qiguan::text {

enum class Encoding : std::uint8_t { utf8, gbk, big5, windows1252, utf16le, utf16be };

// Recognises UTF-16 from the first bytes of a file: by its byte order mark, or else by its zero bytes.
std::optional<Encoding> detect_utf16(std::string_view head);

// Weighs text for the encodings that extend ASCII. Decoding without error proves little, since nearly all
// Big5 is valid GBK too, so an encoding earns points for the everyday characters that it finds.
class Evidence {
 public:
  // `bytes` begins at the start of a character.
  void add(std::string_view bytes);
  Encoding leader() const;
  // Whether the leader is so far ahead that more text would not change the verdict.
  bool decisive() const;

 private:
  std::array<std::int64_t, 4> points_{};  // by Encoding
};

}  // namespace qiguan::text
