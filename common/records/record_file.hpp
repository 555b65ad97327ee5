#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>

#include "common/records/format_reader.hpp"
#include "common/records/read.hpp"

namespace qiguan::records {

inline constexpr std::size_t kSignatureBytes = 4096;

// One file that is no archive: tells its format, and numbers its games.
class RecordFile {
 public:
  // `head` is a copy of the source's first kSignatureBytes. Throws FileError for a format that is known but
  // not read.
  RecordFile(std::string_view head, text::ByteSource source);

  std::optional<Entry> next();
  std::size_t games() const { return games_; }

 private:
  std::unique_ptr<TextStream> stream_;
  std::unique_ptr<FormatReader> format_;
  std::size_t games_ = 0;
};

}  // namespace qiguan::records
