#include "common/records/zip/entries.hpp"

#include <array>
#include <utility>

#include "common/records/file_error.hpp"
#include "common/records/zip/entry_kind.hpp"

namespace qiguan::records {

bool opens_zip(std::string_view head) {
  return head.starts_with("PK\x03\x04") || head.starts_with("PK\x05\x06");
}

void ZipEntries::enter(text::ByteSource source) {
  if (levels_.size() == kMaxZipDepth) {
    throw FileError("zip archives nest more than " + std::to_string(kMaxZipDepth) + " deep",
                    Fault::too_large);
  }
  if (levels_.empty()) {
    source = [this, outermost = std::move(source)](std::span<char> buffer) {
      const std::size_t count = outermost(buffer);
      packed_bytes_ += count;
      return count;
    };
  }
  levels_.push_back({std::make_unique<ZipStream>(std::move(source)), ""});
}

std::optional<text::ByteSource> ZipEntries::next() {
  while (!levels_.empty()) {
    Level& level = levels_.back();
    ZipStream& stream = *level.stream;
    if (!stopped_) skip_rest(stream);
    level.entry.clear();
    std::optional<std::string> path = stopped_ ? std::nullopt : stream.next();
    if (!path) {
      levels_.pop_back();
      continue;
    }
    level.entry = std::move(*path);
    if (++entries_ > kMaxZipEntries)
      stop_at_limit("has more than " + std::to_string(kMaxZipEntries) + " entries");
    if (kind_of_entry(level.entry) != EntryKind::junk)
      return [this, &stream](std::span<char> buffer) { return unpack(stream, buffer); };
  }
  return std::nullopt;
}

std::string ZipEntries::name() const {
  std::string path;
  for (const Level& level : levels_) {
    if (!level.entry.empty()) path.append(path.empty() ? "" : "/").append(level.entry);
  }
  return path;
}

std::size_t ZipEntries::unpack(ZipStream& stream, std::span<char> buffer) {
  const std::size_t count = stream.read(buffer);
  unpacked_bytes_ += count;
  if (unpacked_bytes_ > kMaxUnpackedBytes)
    stop_at_limit("unpacks to more than " + std::to_string(kMaxUnpackedBytes >> 20) + " MiB");
  if (unpacked_bytes_ > kUnpackedBytesAtAnyRatio && unpacked_bytes_ / kMaxZipRatio > packed_bytes_)
    stop_at_limit("unpacks to more than " + std::to_string(kMaxZipRatio) + " times its size");
  return count;
}

// libarchive would skip by unpacking too, past the limits.
void ZipEntries::skip_rest(ZipStream& stream) {
  std::array<char, 16384> unused;
  while (unpack(stream, unused) > 0) {
  }
}

void ZipEntries::stop_at_limit(const std::string& limit) {
  stopped_ = true;
  throw FileError("the zip archive " + limit + "; the rest of it is not read", Fault::too_large);
}

}  // namespace qiguan::records
