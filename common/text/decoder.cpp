#include "common/text/decoder.hpp"

#include <algorithm>
#include <utility>

#include "common/text/short_text.hpp"
#include "common/text/utf8.hpp"

namespace qiguan::text {
namespace {

constexpr std::size_t kReadBytes = 16 * 1024;
constexpr std::size_t kLineBytes = 4096;  // a longer line is taken in parts
constexpr std::size_t kLookAheadBytes = 64 * 1024;
constexpr std::size_t kHeadBytes = 512;
constexpr std::size_t kMaxReturnsInLineEnd = 3;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

constexpr std::size_t kLeastSampleBytes = 24;  // that are not ASCII

bool is_ascii(std::string_view bytes) {
  return std::ranges::all_of(bytes, [](unsigned char byte) { return byte < 0x80; });
}

}  // namespace

Decoder::Decoder(ByteSource source) : source_(std::move(source)) {}

bool Decoder::read(std::string& utf8) {
  if (!converter_) {
    encoding_ = detect_utf16(ahead(kHeadBytes).substr(0, kHeadBytes)).value_or(Encoding::utf8);
    converter_.emplace(encoding_);
  }
  if (ahead(1).empty()) {
    if (pending_returns_ == 0) return false;
    utf8.append(std::exchange(pending_returns_, 0), '\n');
    return true;
  }
  const bool utf16 = encoding_ == Encoding::utf16le || encoding_ == Encoding::utf16be;
  if (!utf16 && settled_bytes_ == 0) choose_encoding();

  const std::string_view part = utf16 ? ahead(kLineBytes).substr(0, kLineBytes) : line_at(0);
  std::size_t taken = part.size();
  if (encoding_ == Encoding::utf8 && is_utf8(part)) {
    append_tidied(part, utf8);
  } else {
    decoded_.clear();
    taken = converter_->append(part, part.size() == kLineBytes, decoded_);
    append_tidied(decoded_, utf8);
  }
  position_ += taken;
  settled_bytes_ -= std::min(settled_bytes_, taken);
  return true;
}

// The unread bytes: at least `wanted` of them, unless the input ends first.
std::string_view Decoder::ahead(std::size_t wanted) {
  while (bytes_.size() - position_ < wanted && !source_ended_) {
    bytes_.erase(0, std::exchange(position_, 0));
    const std::size_t held = bytes_.size();
    bytes_.resize(held + kReadBytes);
    const std::size_t count = source_({bytes_.data() + held, kReadBytes});
    bytes_.resize(held + count);
    source_ended_ = count == 0;
  }
  return std::string_view(bytes_).substr(position_);
}

std::string_view Decoder::line_at(std::size_t offset) {
  const std::string_view rest = ahead(offset + kLineBytes).substr(offset, kLineBytes);
  const std::size_t end = rest.find('\n');
  if (end != std::string_view::npos) return rest.substr(0, end + 1);
  if (rest.size() < kLineBytes) return rest;
  // No encoding here has a byte below `0` inside a character.
  for (std::size_t size = rest.size(); size > kLineBytes / 2; --size) {
    if (static_cast<unsigned char>(rest[size - 1]) < '0') return rest.substr(0, size);
  }
  return rest;
}

void Decoder::choose_encoding() {
  const std::string_view line = line_at(0);
  if (is_ascii(line)) return;
  if (chosen_ && encoding_ == Encoding::utf8 && is_utf8(line)) return;
  EncodingGuess guess = encoding_of_short_text(line);
  if (chosen_ && guess.encoding == encoding_) return;

  Evidence evidence;
  evidence.add(line);
  settled_bytes_ = line.size();
  while (!evidence.decisive() && settled_bytes_ < kLookAheadBytes) {
    const std::string_view next = line_at(settled_bytes_);
    if (next.empty()) break;
    if (!is_ascii(next)) {
      const EncodingGuess later = encoding_of_short_text(next);
      // Another file may have been joined on here.
      const bool enough = guess.sure || evidence.non_ascii_bytes() >= kLeastSampleBytes;
      if (enough && later.encoding != guess.encoding) break;
      if (later.sure) guess = later;
      evidence.add(next);
    }
    settled_bytes_ += next.size();
  }
  // A name or a word can pass for another encoding by chance.
  if (chosen_ && !guess.sure && evidence.non_ascii_bytes() < kLeastSampleBytes) return;
  chosen_ = true;
  encoding_ = evidence.leader();
  converter_.emplace(encoding_);
}

// CR CR LF, which comes of converting a file twice, is one line end. A CR without LF is one too.
void Decoder::append_tidied(std::string_view decoded, std::string& utf8) {
  while (!decoded.empty()) {
    if (decoded.starts_with(kByteOrderMark)) {
      decoded.remove_prefix(kByteOrderMark.size());
    } else if (decoded.front() == '\r') {
      decoded.remove_prefix(1);
      if (pending_returns_ == kMaxReturnsInLineEnd) {
        utf8 += '\n';
      } else {
        ++pending_returns_;
      }
    } else {
      if (decoded.front() != '\n') utf8.append(pending_returns_, '\n');
      pending_returns_ = 0;
      const auto plain = std::find_if(decoded.begin() + 1, decoded.end(),
                                      [](char byte) { return byte == '\r' || byte == kByteOrderMark[0]; });
      const auto size = static_cast<std::size_t>(plain - decoded.begin());
      utf8.append(decoded.substr(0, size));
      decoded.remove_prefix(size);
    }
  }
}

std::string to_utf8(std::string_view bytes) {
  Decoder decoder(source_of(bytes));
  std::string utf8;
  while (decoder.read(utf8)) {
  }
  return utf8;
}

}  // namespace qiguan::text
