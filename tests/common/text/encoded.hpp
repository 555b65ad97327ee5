#pragma once

#include <iconv.h>

#include <algorithm>
#include <stdexcept>
#include <string>
#include <string_view>

#include "common/text/byte_source.hpp"

namespace qiguan::testing {

// UTF-8 text in another encoding, which has its iconv name.
inline std::string encoded(std::string utf8, const char* encoding) {
  iconv_t handle = iconv_open(encoding, "UTF-8");
  std::string bytes(4 * utf8.size(), '\0');
  char* in = utf8.data();
  char* out = bytes.data();
  std::size_t in_left = utf8.size();
  std::size_t out_left = bytes.size();
  iconv(handle, &in, &in_left, &out, &out_left);
  iconv_close(handle);
  if (in_left > 0) throw std::invalid_argument(std::string("the text does not fit ") + encoding);
  bytes.resize(bytes.size() - out_left);
  return bytes;
}

// Like a slow pipe: at most `size` bytes a read. `given` counts them.
inline text::ByteSource trickle(std::string_view bytes, std::size_t size, std::size_t& given) {
  return [bytes, size, &given](std::span<char> buffer) {
    const std::size_t count = bytes.copy(buffer.data(), std::min(size, buffer.size()), given);
    given += count;
    return count;
  };
}

inline std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  for (std::size_t count = 0; count < times; ++count) all += text;
  return all;
}

}  // namespace qiguan::testing
