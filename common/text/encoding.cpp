#include "common/text/encoding.hpp"

#include <algorithm>
#include <functional>

#include "common/text/utf8.hpp"

namespace qiguan::text {
namespace {

constexpr int kEverydayPoints = 2;
constexpr int kMovePoints = 12;
constexpr int kMalformedPoints = -6;
constexpr int kDecisiveLead = 48;

// 進进退平炮馬马車车, as far as each encoding has them. Records are full of these and of little else.
constexpr std::u32string_view kMoveCharacters = U"進进退平炮馬马車车";
constexpr std::u16string_view kGbkMoveCodes = u"\xDF4D\xBDF8\xCDCB\xC6BD\xC5DA\xF152\xC2ED\xDC87\xB3B5";
constexpr std::u16string_view kBig5MoveCodes = u"\xB669\xB068\xA5AD\xACB6\xB0A8\xA8AE";

unsigned byte_at(std::string_view bytes, std::size_t index) {
  return index < bytes.size() ? static_cast<unsigned char>(bytes[index]) : 0;
}

bool within(unsigned value, unsigned low, unsigned high) {
  return value >= low && value <= high;
}

std::int64_t utf8_points(std::string_view bytes) {
  std::int64_t points = 0;
  while (!bytes.empty()) {
    const Character next = first_character(bytes);
    if (next.malformed()) points += kMalformedPoints;
    // The longer a well-formed sequence, the less likely it is to be chance.
    if (next.size > 1) points += 2 * static_cast<int>(next.size) - 1;
    if (next.size == 3 && kMoveCharacters.find(next.code) != std::u32string_view::npos) points += kMovePoints;
    bytes.remove_prefix(next.size);
  }
  return points;
}

int gbk_pair_points(unsigned lead, unsigned trail) {
  if (kGbkMoveCodes.find(static_cast<char16_t>(lead << 8 | trail)) != std::u16string_view::npos) {
    return kMovePoints;
  }
  // Punctuation, box drawing and the first level of GB 2312.
  const bool everyday =
      trail >= 0xA1 && (within(lead, 0xA1, 0xA3) || lead == 0xA9 || within(lead, 0xB0, 0xD7));
  return everyday ? kEverydayPoints : 0;
}

int big5_pair_points(unsigned lead, unsigned trail) {
  if (within(trail, 0x7F, 0xA0)) return kMalformedPoints;
  const unsigned code = lead << 8 | trail;
  if (kBig5MoveCodes.find(static_cast<char16_t>(code)) != std::u16string_view::npos) return kMovePoints;
  // Punctuation, and the "frequently used" block.
  return within(code, 0xA140, 0xA343) || within(code, 0xA440, 0xC67E) ? kEverydayPoints : 0;
}

std::int64_t double_byte_points(std::string_view bytes, int (*pair_points)(unsigned, unsigned)) {
  std::int64_t points = 0;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    const unsigned lead = byte_at(bytes, at);
    if (lead < 0x80) continue;
    const unsigned trail = byte_at(bytes, at + 1);
    if (within(lead, 0x81, 0xFE) && within(trail, 0x40, 0xFE)) {
      points += pair_points(lead, trail);
      ++at;
    } else {
      points += kMalformedPoints;
    }
  }
  return points;
}

// An accented letter stands alone, with ASCII letters around it.
std::int64_t windows1252_points(std::string_view bytes) {
  std::int64_t points = 0;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    if (byte_at(bytes, at) < 0x80) continue;
    const bool crowded = byte_at(bytes, at + 1) >= 0x80 || byte_at(bytes, at + 2) >= 0x80;
    points += crowded ? -2 : 1;
  }
  return points;
}

}  // namespace

std::optional<Encoding> detect_utf16(std::string_view head) {
  if (head.starts_with("\xFF\xFE")) return Encoding::utf16le;
  if (head.starts_with("\xFE\xFF")) return Encoding::utf16be;
  // Only blanks, digits and punctuation count: 一 is 4E00, which is `N` in the other byte order.
  std::size_t little = 0;
  std::size_t big = 0;
  for (std::size_t at = 0; at + 1 < head.size(); at += 2) {
    if (head[at + 1] == 0 && within(byte_at(head, at), '\t', '?')) ++little;
    if (head[at] == 0 && within(byte_at(head, at + 1), '\t', '?')) ++big;
  }
  if (std::max(little, big) < 2 + head.size() / 64) return std::nullopt;
  return little >= big ? Encoding::utf16le : Encoding::utf16be;
}

void Evidence::add(std::string_view bytes) {
  points_[0] += utf8_points(bytes);
  points_[1] += double_byte_points(bytes, gbk_pair_points);
  points_[2] += double_byte_points(bytes, big5_pair_points);
  points_[3] += windows1252_points(bytes);
}

Encoding Evidence::leader() const {
  return static_cast<Encoding>(std::ranges::max_element(points_) - points_.begin());
}

bool Evidence::decisive() const {
  auto ranked = points_;
  std::ranges::sort(ranked, std::greater{});
  return ranked[0] - ranked[1] >= kDecisiveLead;
}

}  // namespace qiguan::text
