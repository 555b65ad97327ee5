#pragma once

#include <iconv.h>

#include <cstddef>
#include <string>
#include <string_view>

#include "common/text/encoding.hpp"

namespace qiguan::text {

// Turns bytes of a known encoding into UTF-8. What is malformed becomes U+FFFD.
class Converter {
 public:
  // Throws std::runtime_error if the system lacks the encoding's table.
  explicit Converter(Encoding encoding);
  ~Converter();
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;

  // Says how many bytes it took. With `more_follows` it leaves a character that is cut off at the end.
  std::size_t append(std::string_view bytes, bool more_follows, std::string& utf8);

 private:
  std::size_t malformed_size(std::string_view bytes) const;

  Encoding encoding_;
  iconv_t handle_;
};

}  // namespace qiguan::text
