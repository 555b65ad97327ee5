#include "common/text/gbk_encoder.hpp"

#include <cstdint>
#include <stdexcept>

namespace qiguan::text {

GbkEncoder::GbkEncoder() : handle_(iconv_open("GBK", "UTF-8")) {
  if (reinterpret_cast<std::intptr_t>(handle_) == -1)
    throw std::runtime_error("this system's iconv cannot write GBK");
}

GbkEncoder::~GbkEncoder() {
  iconv_close(handle_);
}

std::optional<std::string> GbkEncoder::encode(std::string_view utf8) {
  // iconv would write € as one byte that only Windows reads, and drop the tag characters of plane 14.
  if (utf8.find("€") != std::string_view::npos || utf8.find('\xF3') != std::string_view::npos)
    return std::nullopt;
  std::string bytes(utf8.size(), '\0');
  char* in = const_cast<char*>(utf8.data());  // iconv only reads it
  char* out = bytes.data();
  std::size_t in_left = utf8.size();
  std::size_t out_left = bytes.size();
  if (iconv(handle_, &in, &in_left, &out, &out_left) != 0) return std::nullopt;
  bytes.resize(bytes.size() - out_left);
  return bytes;
}

}  // namespace qiguan::text
