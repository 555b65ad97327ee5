#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace qiguan::text {

enum class Encoding : std::uint8_t { utf8, gbk, big5, windows1252, utf16le, utf16be };

// Recognises UTF-16 from the first bytes of a file: by its byte order mark, or else by its zero bytes.
std::optional<Encoding> detect_utf16(std::string_view head);

// A sample of text in an encoding that extends ASCII, for uchardet to name.
class Evidence {
 public:
  // `bytes` begins at the start of a character.
  void add(std::string_view bytes);
  Encoding leader() const;
  // Whether the sample is large enough. More text is then left out.
  bool decisive() const;
  std::size_t non_ascii_bytes() const { return non_ascii_bytes_; }

 private:
  std::string sample_;
  std::size_t non_ascii_bytes_ = 0;
};

}  // namespace qiguan::text
