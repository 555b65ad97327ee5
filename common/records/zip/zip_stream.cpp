#include "common/records/zip/zip_stream.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <clocale>
#include <utility>

#include "common/records/file_error.hpp"
#include "common/text/decoder.hpp"
#include "common/text/strings.hpp"
#include "common/text/utf8.hpp"

namespace qiguan::records {
namespace {

// libarchive converts names that are marked as UTF-8 to the thread's locale, and loses them in "C".
class Utf8Locale {
 public:
  Utf8Locale() {
    static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    former_ = uselocale(utf8);
  }
  ~Utf8Locale() { uselocale(former_); }
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;

 private:
  locale_t former_;
};

// Short names in GBK, such as 图1 and 实战, can be well-formed UTF-8, of odd letters that follow no Latin
// one.
bool is_gbk_passing_for_utf8(std::string_view name) {
  for (char32_t before = 0; !name.empty();) {
    const text::Character next = text::first_character(name);
    const bool odd_letter = next.size == 2 && next.code > 0xFF && (name[1] & 0xFF) >= 0xA1;
    if (next.code >= 0x80 && (!odd_letter || text::is_letter(before))) return false;
    before = next.code;
    name.remove_prefix(next.size);
  }
  return true;
}

// Windows writes names in its code page, such as GBK, without saying which.
std::string path_of(archive_entry* entry) {
  const char* bytes = archive_entry_pathname(entry);
  const std::string_view name = bytes != nullptr && *bytes != 0 ? bytes : "?";
  std::string path;
  if (is_gbk_passing_for_utf8(name)) {
    text::Converter(text::Encoding::gbk).append(name, false, path);
  } else {
    path = text::to_utf8(name);
  }
  std::ranges::replace(path, '\\', '/');
  std::ranges::replace_if(
      path, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, ' ');
  return path;
}

}  // namespace

ZipStream::ZipStream(text::ByteSource source)
    : source_(std::move(source)),
      block_(std::size_t{16} << 10),
      archive_(archive_read_new(), archive_read_free) {
  archive_read_support_format_zip_streamable(archive_.get());
}

std::optional<std::string> ZipStream::next() {
  in_entry_ = false;
  encrypted_ = false;
  if (ended_) return std::nullopt;
  const auto refill = [](archive*, void* stream, const void** block) -> la_ssize_t {
    auto& self = *static_cast<ZipStream*>(stream);
    try {
      *block = self.block_.data();
      return static_cast<la_ssize_t>(self.source_(self.block_));
    } catch (...) {
      self.source_failure_ = std::current_exception();
      return ARCHIVE_FATAL;
    }
  };
  if (!std::exchange(opened_, true) &&
      archive_read_open(archive_.get(), this, nullptr, refill, nullptr) != ARCHIVE_OK) {
    fail(true);
  }
  const Utf8Locale locale;
  archive_entry* entry = nullptr;
  const int status = archive_read_next_header(archive_.get(), &entry);
  if (status < ARCHIVE_WARN || source_failure_) fail(true);
  ended_ = status == ARCHIVE_EOF;
  if (ended_) return std::nullopt;
  in_entry_ = true;
  encrypted_ = archive_entry_is_encrypted(entry) != 0;
  return path_of(entry);
}

std::size_t ZipStream::read(std::span<char> buffer) {
  if (!in_entry_) return 0;
  const la_ssize_t count = archive_read_data(archive_.get(), buffer.data(), buffer.size());
  if (count < 0 || source_failure_) fail(count == ARCHIVE_FATAL);
  in_entry_ = count > 0;
  return static_cast<std::size_t>(count);
}

void ZipStream::fail(bool ends_archive) {
  in_entry_ = false;
  ended_ = ends_archive || source_failure_;
  if (source_failure_) std::rethrow_exception(source_failure_);
  if (encrypted_ && !ended_) throw FileError("the file is encrypted; unpack the archive with its password");
  const char* cause = archive_error_string(archive_.get());
  const std::string detail = text::to_utf8(cause != nullptr ? cause : "it is cut short");
  throw FileError((ended_ ? "the zip archive can't be read from here on: " : "the file can't be unpacked: ") +
                  std::string(text::trim(detail)));
}

}  // namespace qiguan::records
