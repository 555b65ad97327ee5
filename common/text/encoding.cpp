#include "common/text/encoding.hpp"

#include <uchardet/uchardet.h>

#include <algorithm>
#include <memory>

#include "common/text/short_text.hpp"
#include "common/text/utf8.hpp"

namespace qiguan::text {

std::optional<Encoding> detect_utf16(std::string_view head) {
  if (head.starts_with("\xFF\xFE")) return Encoding::utf16le;
  if (head.starts_with("\xFE\xFF")) return Encoding::utf16be;
  // Only blanks, digits and punctuation count: 一 is 4E00, which is `N` in the other byte order.
  const auto plain = [](char byte) { return byte >= '\t' && byte <= '?'; };
  std::size_t little = 0;
  std::size_t big = 0;
  for (std::size_t at = 0; at + 1 < head.size(); at += 2) {
    if (head[at + 1] == 0 && plain(head[at])) ++little;
    if (head[at] == 0 && plain(head[at + 1])) ++big;
  }
  if (std::max(little, big) < 2 + head.size() / 64) return std::nullopt;
  return little >= big ? Encoding::utf16le : Encoding::utf16be;
}

void Evidence::add(std::string_view bytes) {
  const auto count = std::ranges::count_if(bytes, [](unsigned char byte) { return byte >= 0x80; });
  if (count == 0 || decisive()) return;
  sample_ += bytes;
  non_ascii_bytes_ += static_cast<std::size_t>(count);
}

Encoding Evidence::leader() const {
  // Our own files are UTF-8, and must read back whatever their statistics.
  if (is_utf8(sample_)) return encoding_of_short_text(sample_).encoding;
  const std::unique_ptr<uchardet, void (*)(uchardet_t)> detector(uchardet_new(), uchardet_delete);
  uchardet_handle_data(detector.get(), sample_.data(), sample_.size());
  uchardet_data_end(detector.get());
  const std::string_view name = uchardet_get_charset(detector.get());
  if (name == "GB18030") return Encoding::gbk;
  if (name == "BIG5") return Encoding::big5;
  // Any other answer is also what uchardet gives for a few Chinese characters, UTF-8 included.
  return encoding_of_short_text(sample_).encoding;
}

bool Evidence::decisive() const {
  constexpr std::size_t kEnoughBytes = 256;
  return non_ascii_bytes_ >= kEnoughBytes;
}

}  // namespace qiguan::text
