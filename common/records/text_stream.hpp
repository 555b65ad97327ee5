#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "common/text/decoder.hpp"

namespace qiguan::records {

// A window that moves over decoded text and knows its line number.
class TextStream {
 public:
  explicit TextStream(text::ByteSource source);

  // The next `size` bytes, or fewer at the end. The view lasts until the next call that reads.
  std::string_view peek(std::size_t size);
  bool at_end() { return peek(1).empty(); }
  // Needs bytes that were peeked at.
  void skip(std::size_t size);

  // These stop before the first of `stops` and return it, or return '\0' at the end of the text.
  // take_until() keeps no more than a game may hold, and passes over the rest.
  char take_until(std::string_view stops, std::string& taken);
  char skip_until(std::string_view stops);
  void skip_blanks();

  // The first of `stops` within `reach` bytes, or '\0'. Does not move.
  char find_ahead(std::string_view stops, std::size_t reach);

  std::size_t line() const { return line_; }      // from 1
  std::size_t offset() const { return offset_; }  // bytes passed

 private:
  std::string_view buffered(std::size_t wanted);
  char advance_to(std::string_view stops, std::string* taken);

  text::Decoder decoder_;
  std::string buffer_;
  std::size_t position_ = 0;
  std::size_t line_ = 1;
  std::size_t offset_ = 0;
};

}  // namespace qiguan::records
