#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "common/text/byte_source.hpp"
#include "common/text/converter.hpp"
#include "common/text/encoding.hpp"

namespace qiguan::text {

// Reads text of unknown encoding in constant memory: UTF-8, UTF-16, GBK, Big5 or Windows-1252. It gives valid
// UTF-8 with `\n` for every kind of line end and without byte order marks. Malformed bytes become U+FFFD.
// The encoding is detected anew whenever a line does not fit it, so files that were joined read well too.
class Decoder {
 public:
  explicit Decoder(ByteSource source);

  // Appends some more text, possibly none. False at the end of the input.
  bool read(std::string& utf8);

 private:
  std::string_view ahead(std::size_t wanted);
  std::string_view line_at(std::size_t offset);
  void choose_encoding();
  void append_tidied(std::string_view decoded, std::string& utf8);

  ByteSource source_;
  std::string bytes_;
  std::size_t position_ = 0;
  bool source_ended_ = false;

  Encoding encoding_ = Encoding::utf8;
  bool chosen_ = false;                 // false while all has been ASCII
  std::optional<Converter> converter_;  // empty until the first read
  std::size_t settled_bytes_ = 0;       // how far ahead the encoding has been detected
  std::size_t pending_returns_ = 0;     // carriage returns that may yet be followed by a line feed
  std::string decoded_;
};

// A whole file's text, as Decoder reads it.
std::string to_utf8(std::string_view bytes);

}  // namespace qiguan::text
