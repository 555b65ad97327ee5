#include "common/text/converter.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <stdexcept>

#include "common/text/utf8.hpp"

namespace qiguan::text {
namespace {

// GB 18030 contains GBK. UTF-8 takes another way, because iconv lets code points above U+10FFFF through.
const char* iconv_name(Encoding encoding) {
  constexpr std::array kNames{"UTF-8", "GB18030", "BIG5", "WINDOWS-1252", "UTF-16LE", "UTF-16BE"};
  return kNames.at(static_cast<std::size_t>(encoding));
}

std::size_t append_repaired_utf8(std::string_view bytes, bool more_follows, std::string& utf8) {
  constexpr std::size_t kLongestCharacter = 4;
  std::size_t at = 0;
  while (at < bytes.size()) {
    const Character next = first_character(bytes.substr(at));
    if (next.malformed() && more_follows && bytes.size() - at < kLongestCharacter) break;
    append_character(utf8, next.code);
    at += next.size;
  }
  return at;
}

}  // namespace

Converter::Converter(Encoding encoding)
    : encoding_(encoding), handle_(iconv_open("UTF-8", iconv_name(encoding))) {
  if (reinterpret_cast<std::intptr_t>(handle_) == -1) {
    throw std::runtime_error(std::string("this system's iconv cannot read ") + iconv_name(encoding));
  }
}

Converter::~Converter() {
  iconv_close(handle_);
}

std::size_t Converter::append(std::string_view bytes, bool more_follows, std::string& utf8) {
  if (encoding_ == Encoding::utf8) return append_repaired_utf8(bytes, more_follows, utf8);
  char* in = const_cast<char*>(bytes.data());  // iconv only reads it
  std::size_t in_left = bytes.size();
  while (in_left > 0) {
    std::array<char, 4096> block;
    char* out = block.data();
    std::size_t out_left = block.size();
    const bool stopped = iconv(handle_, &in, &in_left, &out, &out_left) == static_cast<std::size_t>(-1);
    const int cause = errno;
    utf8.append(block.data(), block.size() - out_left);
    if (!stopped || cause == E2BIG) continue;
    if (cause == EINVAL && more_follows) break;
    append_character(utf8, kReplacement);
    const std::size_t skipped = std::min(in_left, malformed_size({in, in_left}));
    in += skipped;
    in_left -= skipped;
  }
  return bytes.size() - in_left;
}

// A pair that the table lacks goes as a whole, or its second byte would turn up as `\` or `}`.
std::size_t Converter::malformed_size(std::string_view bytes) const {
  if (encoding_ == Encoding::utf16le || encoding_ == Encoding::utf16be) return 2;
  const bool pair =
      encoding_ != Encoding::windows1252 && bytes.size() > 1 && static_cast<unsigned char>(bytes[1]) >= 0x40;
  return pair ? 2 : 1;
}

}  // namespace qiguan::text
