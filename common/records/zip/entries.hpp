#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/records/zip/zip_stream.hpp"

namespace qiguan::records {

// Each holds for an archive together with those inside it.
inline constexpr std::size_t kMaxZipEntries = 200'000;
inline constexpr std::size_t kMaxZipDepth = 3;
inline constexpr std::size_t kMaxUnpackedBytes = std::size_t{512} << 20;
// Past this size, what is unpacked may be at most kMaxZipRatio times what was read.
inline constexpr std::size_t kUnpackedBytesAtAnyRatio = std::size_t{64} << 20;
inline constexpr std::size_t kMaxZipRatio = 100;

bool opens_zip(std::string_view head);

// The files of a zip archive and of those inside it, without the junk. It and its sources throw FileError,
// after which next() gives whatever can still be read.
class ZipEntries {
 public:
  // Takes an archive: first the outermost, and later a file that next() just gave.
  void enter(text::ByteSource source);
  // The next file's bytes, which can be read until the next call.
  std::optional<text::ByteSource> next();
  // The path of that file, or of the archive in which next() failed.
  std::string name() const;

 private:
  struct Level {
    std::unique_ptr<ZipStream> stream;
    std::string entry;
  };

  std::size_t unpack(ZipStream& stream, std::span<char> buffer);
  void skip_rest(ZipStream& stream);
  [[noreturn]] void stop_at_limit(const std::string& limit);

  std::vector<Level> levels_;
  std::size_t entries_ = 0;
  std::size_t packed_bytes_ = 0;
  std::size_t unpacked_bytes_ = 0;
  bool stopped_ = false;
};

}  // namespace qiguan::records
