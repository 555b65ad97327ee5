#pragma once

#include <cstddef>
#include <exception>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/text/byte_source.hpp"

struct archive;

namespace qiguan::records {

// libarchive's zip reader, going once through a source. It throws FileError, and what the source throws.
class ZipStream {
 public:
  explicit ZipStream(text::ByteSource source);
  ZipStream(const ZipStream&) = delete;
  ZipStream& operator=(const ZipStream&) = delete;

  // Moves to the next entry, and gives its path in UTF-8. Nothing at the end, or after damage that hides the
  // rest.
  std::optional<std::string> next();
  // As a ByteSource of the entry. After a failure the entry has ended.
  std::size_t read(std::span<char> buffer);

 private:
  [[noreturn]] void fail(bool ends_archive);

  text::ByteSource source_;
  std::vector<char> block_;
  std::exception_ptr source_failure_;  // can't be thrown through libarchive
  std::unique_ptr<archive, int (*)(archive*)> archive_;
  bool opened_ = false;
  bool ended_ = false;
  bool in_entry_ = false;
  bool encrypted_ = false;
};

}  // namespace qiguan::records
